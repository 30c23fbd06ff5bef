#include "cli/terminal.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {

void print_line(std::string_view text) { print_document(printable(text) + '\n'); }

void print_document(std::string_view bytes) {
    if (!(std::cout << bytes << std::flush)) {
        fail(
            "Cannot write to standard output. If it goes to a file, check that the disk has "
            "space.");
    }
}

void print_aside(std::string_view text) { std::cerr << printable(text) << '\n'; }

}  // namespace clipjury
