// All that the page is told: the trials, with their stops and their sound levels worked out.
// Nothing here has a field for a model's name. assets/web/types.js describes the result.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "media/decode/sound.hpp"
#include "media/encode/web_clip.hpp"
#include "scoring/plan.hpp"

namespace clipjury {

struct PageClip {
    WebClip coded;  // Without its bytes, which are in the file.
    std::string pictures_file;
    std::string sound_file;              // Empty if it is silent, or is never heard.
    std::shared_ptr<const Sound> level;  // Without its samples.
};

struct PagePrompt {
    std::string text;
    std::string reference;  // From the page's folder; or empty.
};

struct PageContents {
    std::string id;
    std::string rater;
    std::string return_to;
    bool synthetic = false;
    bool picks = false;
    std::vector<bool> heard;  // By axis.
    std::vector<PagePrompt> prompts;
    std::vector<PageClip> clips;
};

// The plan's prompts and clips are positions in `contents`.
std::string page_data_script(const PageContents& contents, const Design& design,
                             const std::vector<Trial>& plan);

// A page that is opened from a folder can read a neighbour only by running it.
std::string page_file_script(const std::string& name, std::string_view bytes);

}  // namespace clipjury
