#include "media/timecode.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/error.hpp"
#include "media/ffmpeg.hpp"

namespace clipjury {

std::string TimecodeRate::label(int count) const {
    av::silence_log();
    AVTimecode code{};
    av::check(av_timecode_init(
                  &code, {frames_a_second, 1},
                  AV_TIMECODE_FLAG_24HOURSMAX | (drop_frame ? AV_TIMECODE_FLAG_DROPFRAME : 0), 0,
                  nullptr),
              "count timecode at this rate");
    std::array<char, AV_TIMECODE_STR_SIZE> text{};
    return av_timecode_make_string(&code, text.data(), count);
}

std::optional<int> TimecodeRate::count(std::string_view label) const {
    std::array<int, 4> fields{};
    std::size_t at = 0;
    for (const char c : label) {
        if (c == ':' || c == ';') {
            if (++at == fields.size()) return std::nullopt;
        } else if (c < '0' || c > '9' || fields[at] > 99) {
            return std::nullopt;
        } else {
            fields[at] = fields[at] * 10 + (c - '0');
        }
    }
    const auto [hours, minutes, seconds, frames] = fields;
    const int dropped = drop_frame ? frames_a_second / 15 : 0;
    if (at != 3 || hours > 23 || minutes > 59 || seconds > 59 || frames >= frames_a_second ||
        (seconds == 0 && minutes % 10 != 0 && frames < dropped))
        return std::nullopt;
    const int all_minutes = hours * 60 + minutes;
    return (all_minutes * 60 + seconds) * frames_a_second + frames -
           dropped * (all_minutes - all_minutes / 10);
}

std::string start_timecode(const Path& video) {
    try {
        const av::Input input = av::open_input(video);
        const AVDictionaryEntry* tag = av_dict_get(input->metadata, "timecode", nullptr, 0);
        for (const AVStream* stream : std::span(input->streams, input->nb_streams)) {
            if (tag == nullptr) tag = av_dict_get(stream->metadata, "timecode", nullptr, 0);
        }
        return tag != nullptr ? tag->value : "";
    } catch (const Error&) {  // Whoever decodes the file says what is wrong with it.
        return {};
    }
}

}  // namespace clipjury
