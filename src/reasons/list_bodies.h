// The reasons of combat, moods, skills and priorities: a part of list.h.
// clang-format off
// clang-format on
