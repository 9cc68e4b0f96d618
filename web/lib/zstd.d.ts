// scripts/build-web copies this module from the package fzstd.
export { Decompress } from "fzstd";
