// Keeps clips as they were encoded for a browser, so that the next rater's pack is quick.
#pragma once

#include <optional>
#include <string>

#include "media/encode/web_clip.hpp"

namespace clipjury {

// `key` must hold the clip's hash and its recipe. Neither throws. Any thread.
std::optional<WebClip> recall_web_clip(const std::string& key);
void remember_web_clip(const std::string& key, const WebClip& clip);

}  // namespace clipjury
