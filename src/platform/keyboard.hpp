// What the modifier keys mean here.
#pragma once

namespace clipjury::platform {

// On a Mac, Cmd does what Ctrl does elsewhere, and both Option keys type signs as AltGr does.
#ifdef __APPLE__
constexpr bool mac_keyboard = true;
#else
constexpr bool mac_keyboard = false;
#endif

constexpr const char* control_key_name = mac_keyboard ? "Cmd" : "Ctrl";

}  // namespace clipjury::platform
