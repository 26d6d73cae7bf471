// Products and quotients as uninterpreted functions. Most rules that mention one only move it
// about, so fresh variables and a few true facts serve in place of thousands of gates. What is
// impossible with these is impossible with the real ones; the converse needs a replay.
#pragma once

#include <map>
#include <vector>

#include "prove/bits/arithmetic.hpp"

namespace surefold {

class OpaqueArithmetic {
 public:
  explicit OpaqueArithmetic(Circuit& circuit) : circuit_(circuit), arithmetic_(circuit) {}

  Bits multiply(const Bits& a, const Bits& b);
  Division divide(const Bits& a, const Bits& b);

  bool is_used() const { return !products_.empty() || !divisions_.empty(); }
  // Each result is within the range that its operands allow.
  Bit bounds();
  // Simple operands give simple results, and equal operands equal ones.
  Bit laws();

  // The words of fresh variables.
  std::vector<Bits> results() const;

 private:
  struct Product {
    Bits a;
    Bits b;
    Bits result;
  };
  struct Quotient {
    Bits a;
    Bits b;
    Division result;
  };

  Bit laws_of(const Product& product);
  Bit laws_of(const Quotient& division);
  Bit congruence(const Product& first, const Product& second);
  Bit congruence(const Quotient& first, const Quotient& second);
  Bit equal_extended(const Bits& a, const Bits& b);

  Circuit& circuit_;
  Arithmetic arithmetic_;
  std::map<std::array<Bit, 3>, Bit> product_bits_;  // by the bit below, and the operands' bits
  std::vector<Product> products_;
  std::vector<Quotient> divisions_;
};

}  // namespace surefold
