// `thorp reasons`: prints the catalogue of reasons, for translators.
#include "support/command.h"

#include <thorp/reasons.h>

static int print_reasons(const arguments *given)
{
    (void)given;
    thorp_bytes list;
    thorp_error error;
    if (thorp_reason_catalogue(NULL, &list, &error) != THORP_OK) {
        return print_error(stderr, &error);
    }
    puts(list.data);
    thorp_bytes_free(&list);
    return STATUS_OK;
}

const command reasons_command = {
    .name = "reasons",
    .summary = "print every reason's code, arguments and English as JSON",
    .operands = "",
    .options = (const option[]){{NULL, NULL, NULL}},
    .details = "A language pack translates a reason under the key \"reason.CODE\".\n",
    .examples = "  thorp reasons > reasons.json\n",
    .run = print_reasons,
};
