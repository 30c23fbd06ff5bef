// From GLFW's keys to the command table's.
#pragma once

#include "screens/common/input_queue.hpp"

namespace clipjury {

// Digits go by position, so that the top row scores on AZERTY too. Letters go by their `label`,
// which may be null, or by position on a keyboard that has no Latin letters.
KeyPress key_press(int key, const char* label);

}  // namespace clipjury
