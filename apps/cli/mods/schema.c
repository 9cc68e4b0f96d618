// `thorp schema`: prints a JSON Schema for editors.
#include "mods/given_rules.h"

static int print_schema(const arguments *given)
{
    thorp_rules *rules = NULL;
    thorp_bytes schema = {0};
    thorp_error error;
    int status = load_given_rules(given, &rules);
    if (status == STATUS_OK && thorp_rules_schema(rules, given->operands[0], &schema, &error)) {
        status = print_error(stderr, &error);
    }
    if (status == STATUS_OK) {
        puts(schema.data);
    }
    thorp_bytes_free(&schema);
    thorp_rules_destroy(rules);
    return status;
}

const command schema_command = {
    .name = "schema",
    .summary = "print a JSON Schema, for completion in an editor",
    .operands = "FORM",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const option[]){CONTENT_OPTIONS, {NULL, NULL, NULL}},
    .details = "FORM is content, manifest, scenario, or a section such as goals for a file of its\n"
               "bare definitions. The schema offers the names that the content and mods define.\n",
    .examples = "  thorp schema goals > goals.schema.json\n"
                "  thorp schema scenario --mod my_mod > scenario.schema.json\n",
    .run = print_schema,
};
