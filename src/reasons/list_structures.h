// The reasons of building cell by cell, and rooms: a part of list.h.
// clang-format off
// clang-format on
