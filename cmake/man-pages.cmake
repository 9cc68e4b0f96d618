# Turns a program's --help into a man page, and likewise that of each command that it lists.
# Usage: cmake -DPROGRAM=bin/thorp -DVERSION=1.0 -DOUT=FOLDER -P man-pages.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(GET PROGRAM FILENAME program)

# Sets `page` to the help's text in roff. `summary` goes on the NAME line.
function(convert help name summary)
    string(REPLACE "\\" "\\e" text "\n\n${help}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    string(REPLACE "\n'" "\n\\&'" text "${text}")

    string(REGEX MATCH "\nUsage: ([^\n]*)\n" usage "${text}")
    set(synopsis "${CMAKE_MATCH_1}")
    string(REPLACE "${usage}" "" text "${text}")

    # Examples keep their layout. Every other indented line is a term and its meaning.
    string(REGEX MATCH "\nExamples:\n(  [^\n]*\n)+" examples "${text}")
    if(examples)
        string(REGEX REPLACE "^\nExamples:" "" lines "${examples}")
        string(REPLACE "\n  " "\n" lines "${lines}")
        string(REPLACE "${examples}" "\n.SH EXAMPLES\n.nf${lines}.fi\n" text "${text}")
    endif()
    string(REGEX REPLACE "\n  ([^ \n]+( [A-Z][^ \n]*)?) +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REPLACE "\nCommands:\n" "\n.SH COMMANDS\n" text "${text}")
    string(REPLACE "\nOptions:\n" "\n.SH OPTIONS\n" text "${text}")
    string(REPLACE "\nExit status: " "\n.SH EXIT STATUS\n" text "${text}")
    string(REGEX REPLACE "\n\n+\\.SH" "\n.SH" text "${text}")
    string(STRIP "${text}" text)
    string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")

    string(TOUPPER ${name} title)
    string(TIMESTAMP date "%Y-%m-%d" UTC)
    set(page ".TH ${title} 1 ${date} \"Thorp ${VERSION}\"\n.SH NAME\n${name} \\- ${summary}
.SH SYNOPSIS\n${synopsis}\n.SH DESCRIPTION\n${text}
.SH ENVIRONMENT\n.TP\n.B THORP_CONTENT
The folder that holds the stock content, base/, in place of the installed one.\n" PARENT_SCOPE)
endfunction()

execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE overview COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\nCommands:(\n  [^\n]*)+" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z-]+" commands "${listing}")
list(TRANSFORM commands STRIP)

file(REMOVE_RECURSE ${OUT})
foreach(command ${commands})
    execute_process(COMMAND ${PROGRAM} ${command} --help OUTPUT_VARIABLE help
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "\n  ${command} +([^\n]*)" line "${listing}")
    convert("${help}" ${program}-${command} "${CMAKE_MATCH_1}")
    file(WRITE ${OUT}/${program}-${command}.1 "${page}.SH SEE ALSO\n.BR ${program} (1)\n")
endforeach()

if(program STREQUAL thorp-server)
    convert("${overview}" ${program} "hold rooms for players of Thorp")
    string(REGEX REPLACE "\\.SH ENVIRONMENT.*" ".SH SEE ALSO\n.BR thorp-run (1)\n" page "${page}")
elseif(program STREQUAL thorp-game)
    convert("${overview}" ${program} "build a town and see it through the winter")
    string(APPEND page ".SH SEE ALSO\n.BR thorp (1),\n.BR thorp-server (1)\n")
else()
    convert("${overview}" ${program} "simulate a town with Thorp")
endif()
if(commands)
    list(TRANSFORM commands REPLACE "^.+$" ".BR ${program}-\\0 (1)")
    list(JOIN commands ",\n" others)
    string(APPEND page ".SH SEE ALSO\n${others}\n")
endif()
file(WRITE ${OUT}/${program}.1 "${page}")
