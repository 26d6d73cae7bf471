# Writes OUTPUT, a header with a digest of SOURCES, so that any change to the prover retires what
# caches hold from before it.
set(digests "")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 version "${digests}")
file(WRITE ${OUTPUT} "#pragma once\ninline constexpr char kProverVersion[] = \"${version}\";\n")
