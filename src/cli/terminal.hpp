// Everything that a command prints goes through here, so no file's name can drive the terminal.
#pragma once

#include <string_view>

namespace clipjury {

// To standard output, with a line end.
void print_line(std::string_view text);

// To standard output as it is: for a format whose writer has made it safe. Throws Error if the
// output cannot be written.
void print_document(std::string_view bytes);

// To standard error, with a line end.
void print_aside(std::string_view text);

}  // namespace clipjury
