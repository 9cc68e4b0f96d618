# A toolchain file for WebAssembly, with Debian's clang, lld, wasi-libc and libclang-rt-dev-wasm32.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# SIMD is in Chrome 91, Firefox 89, Safari 16.4 and Node 16.4.
set(CMAKE_C_FLAGS_INIT "-msimd128 -nostdlibinc -isystem /usr/include/wasm32-wasi")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576,--stack-first")
