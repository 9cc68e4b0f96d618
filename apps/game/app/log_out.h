// Logging out, which Windows announces to the window where other systems send a signal.
#ifndef GAME_LOG_OUT_H
#define GAME_LOG_OUT_H

// On Windows `keep` runs while events are read, and the program may end as soon as it returns.
void before_log_out(void (*keep)(void));

#endif
