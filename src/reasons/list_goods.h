// The reasons of zones, lots, liquids and bills: a part of list.h.
// clang-format off
// clang-format on
