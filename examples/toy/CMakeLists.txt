# Builds against an installed Surefold: cmake -B build -DCMAKE_PREFIX_PATH=<prefix>
cmake_minimum_required(VERSION 3.20)
project(toy LANGUAGES CXX)

find_package(surefold 0.1 REQUIRED)

add_executable(toy main.cpp)
surefold_add_pass(toy NAME toy_pass RULES toy.rules DIALECT core
                  OPS iadd imul ishl iand inot inand)
