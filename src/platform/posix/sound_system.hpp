// The system's sound library, beneath OpenAL.
#pragma once

namespace clipjury::platform {

// ALSA writes a dozen lines to standard error for each device that it cannot open. Call this
// before opening one. Any thread.
void silence_sound_system();

}  // namespace clipjury::platform
