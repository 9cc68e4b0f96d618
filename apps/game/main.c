// thorp-game: the stock town in a window.
#include "log.h"

#include <thorp/base.h>

int main(void)
{
    log_line("thorp-game %s", thorp_version());
    return 0;
}
