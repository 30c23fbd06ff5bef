#include "media/script_name.hpp"

#include <algorithm>
#include <array>
#include <regex>

namespace clipjury {
namespace {

struct NamingScript {
    std::regex shape;
    // In std::regex's format language, where $1 is the first group of `shape`.
    const char* model;
    const char* prompt;
    const char* take;
    char space;  // What stands for a space in the prompt.
    std::string_view bt601_writer;
};

// A file system that forbids "*" or ":" has some other character in its place, hence \D{1,3}.
const std::array<NamingScript, 4>& naming_scripts() {
    static const std::array<NamingScript, 4> scripts{{
        // Wan2.2, generate.py: TASK_SIZE_ULYSSES_PROMPT_DATE_TIME.
        {std::regex(R"((\w+-A14B|ti2v-5B|s2v-14B|animate-14B)_\d+\D{1,3}\d+_(?:\d+_)?)"
                    R"((.+)_(\d{8}_\d{6}))"),
         "$1", "$2", "$3", '_', "Wan's script"},
        // Wan2.1, generate.py: the same, with the ring size too.
        {std::regex(R"(([a-z0-9]+-[\d.]+B)_\d+\D{1,3}\d+_(?:\d+_){0,2}(.+)_(\d{8}_\d{6}))"), "$1",
         "$2", "$3", '_', "Wan's script"},
        // LTX-Video, inference.py: video_output_N_PROMPT_SEED_HEIGHTxWIDTHxFRAMES_N.
        {std::regex(R"((?:video_output|text_to_vid|img_to_vid)_\d+_(.+)_(\d+)_\d+x\d+x\d+_\d+)"),
         "ltx-video", "$1", "$2", '-', "LTX-Video's script"},
        // Wan2GP, wgp.py, and HunyuanVideo, sample_video.py: DATE-TIME_seedN_PROMPT.
        {std::regex(
             R"(\d{4}-\d\d-\d\d-\d\d\D{1,3}\d\d\D{1,3}\d\ds?_seed(\d+)_(.+?)(?: ?\(\d+\))?)"),
         "", "$2", "$1", '_', ""},
    }};
    return scripts;
}

}  // namespace

std::optional<ScriptName> read_script_name(const std::string& stem) {
    // Most names are shorter than any of these, and so cost no match.
    constexpr std::size_t shortest = 27;
    if (stem.size() < shortest) return std::nullopt;
    for (const NamingScript& script : naming_scripts()) {
        std::smatch parts;
        if (!std::regex_match(stem, parts, script.shape)) continue;
        ScriptName name{parts.format(script.model), parts.format(script.prompt),
                        parts.format(script.take), script.bt601_writer};
        std::ranges::replace(name.prompt, script.space, ' ');
        return name;
    }
    return std::nullopt;
}

}  // namespace clipjury
