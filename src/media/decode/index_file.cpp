// The file is 64-bit words in the machine's own order: the version, whether the index is complete,
// and four for each frame.
#include "media/decode/index_file.hpp"

#include <fmt/core.h>

#include <cstring>

#include "core/random.hpp"
#include "media/ffmpeg.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

// Raise it whenever the layout, or a frame's stamp or hash for the same clip, changes.
constexpr int index_format = 2;
constexpr std::size_t head_words = 2;
constexpr std::size_t frame_words = 4;
constexpr std::size_t max_index_files = 2000;
constexpr std::uintmax_t max_index_folder_bytes = std::uintmax_t{256} << 20;

constexpr std::uint64_t timed_flag = 1;
constexpr std::uint64_t findable_flag = 2;
constexpr std::uint64_t key_flag = 4;

std::string_view bytes_of_words(std::span<const std::uint64_t> words) {
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

std::uint64_t index_version(const ClipFile& clip) {
    const std::optional<FileStamp> stamp = file_stamp(clip.path);
    if (!stamp) return 0;
    return hash_text(fmt::format("{} {} {} {}", index_format, avcodec_version(), avformat_version(),
                                 clip.sequence_fps),
                     stamp->version);
}

}  // namespace

Path user_index_folder() { return platform::user_folder(platform::UserFolder::cache) / "frames"; }

IndexFile::IndexFile(const Path& folder, ClipFile clip)
    : clip_(std::move(clip)),
      folder_{folder, ".index", max_index_files, max_index_folder_bytes},
      version_(index_version(clip_)) {
    std::error_code ignored;
    key_ = std::filesystem::absolute(clip_.path, ignored).lexically_normal().generic_string();
}

KeptIndex IndexFile::read() const {
    const std::string bytes = folder_.read(key_).value_or("");
    std::vector<std::uint64_t> words(bytes.size() / sizeof(std::uint64_t));
    if (words.size() < head_words) return {};
    std::memcpy(words.data(), bytes.data(), bytes_of_words(words).size());
    if (words[0] != version_) return {};

    KeptIndex kept;
    for (std::size_t at = head_words; at + frame_words <= words.size(); at += frame_words) {
        const std::uint64_t flags = words[at + 3];
        CountedFrame frame{.stamp = {.duration = Time(static_cast<Time::rep>(words[at + 1]))},
                           .hash = words[at + 2],
                           .findable = (flags & findable_flag) != 0,
                           .key = (flags & key_flag) != 0};
        if ((flags & timed_flag) != 0) frame.stamp.start = Time(static_cast<Time::rep>(words[at]));
        kept.frames.push_back(frame);
    }
    kept.complete = words[1] != 0 && !kept.frames.empty();
    return kept;
}

void IndexFile::write(std::span<const CountedFrame> frames, bool complete) const {
    if (clip_changed()) return;
    std::vector<std::uint64_t> words{version_, complete ? 1U : 0U};
    for (const CountedFrame& frame : frames) {
        const FrameStamp& stamp = frame.stamp;
        words.insert(words.end(),
                     {static_cast<std::uint64_t>(stamp.start.value_or(Time{}).count()),
                      static_cast<std::uint64_t>(stamp.duration.count()), frame.hash,
                      (stamp.start ? timed_flag : 0) | (frame.findable ? findable_flag : 0) |
                          (frame.key ? key_flag : 0)});
    }
    folder_.write(key_, bytes_of_words(words));
}

void IndexFile::remove() const { folder_.remove(key_); }

bool IndexFile::clip_changed() const { return index_version(clip_) != version_; }

}  // namespace clipjury
