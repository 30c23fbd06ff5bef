// Advice is meant to be pasted into a shell, and the names in it may come from someone else.
#pragma once

#include "platform/shell.hpp"

namespace clipjury {

using platform::shell_word;

}  // namespace clipjury
