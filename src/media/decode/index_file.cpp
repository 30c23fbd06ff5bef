// The file is 64-bit words in the machine's own order: the version, whether the index is complete,
// four for each frame, and a hash of all of those.
#include "media/decode/index_file.hpp"

#include <algorithm>
#include <fstream>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/random.hpp"
#include "media/ffmpeg.hpp"
#include "media/limits.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

// Raise it whenever the layout, or a frame's stamp or hash for the same clip, changes.
constexpr int index_format = 1;
constexpr std::size_t head_words = 2;
constexpr std::size_t frame_words = 4;
constexpr std::size_t max_index_words = head_words + frame_words * max_clip_frames + 1;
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

void remove_oldest_indexes(const Path& folder) {
    struct Found {
        std::filesystem::file_time_type time;
        std::uintmax_t bytes = 0;
        Path file;
    };
    std::vector<Found> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.is_regular_file() && entry.path().extension() == ".index")
            found.push_back({entry.last_write_time(), entry.file_size(), entry.path()});
    }
    std::ranges::sort(found, std::ranges::greater{}, &Found::time);
    std::uintmax_t bytes = 0;
    for (std::size_t i = 0; i < found.size(); ++i) {
        bytes += found[i].bytes;
        if (i >= max_index_files || bytes > max_index_folder_bytes)
            std::filesystem::remove(found[i].file);
    }
}

}  // namespace

Path user_index_folder() { return platform::user_folder(platform::UserFolder::cache) / "frames"; }

IndexFile::IndexFile(const Path& folder, ClipFile clip)
    : clip_(std::move(clip)), version_(index_version(clip_)) {
    std::error_code ignored;
    const Path whole = std::filesystem::absolute(clip_.path, ignored).lexically_normal();
    file_ = folder / fmt::format("{:016x}.index", hash_text(whole.generic_string()));
}

KeptIndex IndexFile::read() const {
    std::error_code error;
    const std::uintmax_t count = std::filesystem::file_size(file_, error) / sizeof(std::uint64_t);
    if (error || count <= head_words || count > max_index_words) return {};
    std::vector<std::uint64_t> words(static_cast<std::size_t>(count));
    std::ifstream(file_, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), std::ssize(bytes_of_words(words)));
    const std::uint64_t hash = words.back();
    words.pop_back();
    if (words[0] != version_ || hash != hash_text(bytes_of_words(words))) return {};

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
    words.push_back(hash_text(bytes_of_words(words)));
    try {
        std::filesystem::create_directories(file_.parent_path());
        // write_file() would hold a decoder up until the disk has it. The hash covers a torn write.
        PendingFile pending(file_);
        std::ofstream(pending.path(), std::ios::binary) << bytes_of_words(words);
        pending.commit();
        remove_oldest_indexes(file_.parent_path());
    } catch (const std::exception&) {  // The clip is counted again next time.
        return;
    }
}

void IndexFile::remove() const {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
}

bool IndexFile::clip_changed() const { return index_version(clip_) != version_; }

}  // namespace clipjury
