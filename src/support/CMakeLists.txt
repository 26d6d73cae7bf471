surefold_library(surefold_runtime fmt::fmt Threads::Threads)
