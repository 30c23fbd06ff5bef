// Pictures as a file gives them, before they are numbered. ClipReader is the only user.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/time.hpp"
#include "media/picture.hpp"

namespace clipjury {

struct ClipFile {
    Path path;                     // A video, an image, or a folder of numbered images.
    std::optional<Matrix> matrix;  // Takes the place of the guess for an untagged file.
    double sequence_fps = 24;      // Numbered images have no rate of their own.
    // Clips usually decode side by side, where more threads would only add delay and memory.
    bool on_all_cores = false;
};

struct FrameStamp {
    std::optional<Time> start;  // On the file's own clock.
    Time duration{};            // Zero if the file does not say.

    bool operator==(const FrameStamp&) const = default;
};

// The frames that the container promises, in the order shown.
struct PacketTable {
    struct Row {
        FrameStamp stamp;
        bool key = false;
    };

    std::vector<Row> rows;
    // In this kind of file each row is one picture, and nothing in its packets says otherwise.
    bool trustworthy = false;
};

struct SourcePicture {
    Picture picture;
    FrameStamp stamp;
    bool findable = false;  // The stamp is the picture's own, so it is the same after a seek.
    bool key = false;       // Decoding can start here.
};

class Source {
public:
    virtual ~Source() = default;

    // Nothing is decoded.
    virtual PacketTable read_table() = 0;
    // Pictures that start before `needed` may be left out. Nothing at the end of the file.
    virtual std::optional<SourcePicture> next(std::optional<Time> needed) = 0;
    // Goes to about the key frame that starts at `start`. False if it could not.
    virtual bool seek(Time start) = 0;
    // Whether anything read so far was cut short or corrupt.
    [[nodiscard]] virtual bool damaged() const = 0;
};

// Chooses by content. Errors give the cause and never the file's name.
std::unique_ptr<Source> open_source(const ClipFile& file, int threads = 1);

std::unique_ptr<Source> open_video_source(const Path& file, int threads);
std::unique_ptr<Source> open_sequence_source(const Path& folder, double fps);
std::unique_ptr<Source> open_webp_source(const Path& file);
bool is_webp(const Path& file);

}  // namespace clipjury
