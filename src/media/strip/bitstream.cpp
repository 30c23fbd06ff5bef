#include "media/strip/bitstream.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <new>

#include "media/strip/images.hpp"

namespace clipjury::strip {
namespace {

constexpr std::string_view nal_start_code("\0\0\1", 3);

// Inside a NAL unit, a 3 follows any two zeros that would otherwise look like a start code.
std::string unescaped(std::string_view bytes) {
    std::string plain;
    int zeros = 0;
    for (const char byte : bytes) {
        if (zeros < 2 || byte != 3) plain += byte;
        zeros = byte == 0 ? zeros + 1 : 0;
    }
    return plain;
}

std::string escaped(std::string_view plain) {
    std::string bytes;
    int zeros = 0;
    for (const char byte : plain) {
        if (zeros == 2 && static_cast<unsigned char>(byte) <= 3) {
            bytes += '\3';
            zeros = 0;
        }
        bytes += byte;
        zeros = byte == 0 ? zeros + 1 : 0;
    }
    return bytes;
}

// An SEI type or size is the sum of its bytes, up to the first that is not 255.
std::size_t read_sei_number(std::string_view bytes, std::size_t& at) {
    std::size_t sum = 0;
    for (std::size_t byte = 255; byte == 255 && at < bytes.size(); sum += byte) {
        byte = big_endian(bytes, at++, 1);
    }
    return sum;
}

// The unit without its filler and user data (types 3, 4 and 5). Empty if it held nothing else.
std::string clean_sei(std::string_view unit, std::size_t header_bytes) {
    const std::string messages = unescaped(unit.substr(header_bytes));
    const std::size_t stop_bit = messages.find_last_not_of('\0');
    std::string kept;
    for (std::size_t at = 0; stop_bit != std::string::npos && at < stop_bit;) {
        const std::size_t start = at;
        const std::size_t type = read_sei_number(messages, at);
        const std::size_t size = read_sei_number(messages, at);
        at += size;
        if (at <= stop_bit && (type < 3 || type > 5)) kept.append(messages, start, at - start);
    }
    if (kept.empty()) return kept;
    return std::string(unit.substr(0, header_bytes)) + escaped(kept + '\x80');
}

// Empty if the unit goes: filler, or a type that the standard leaves to applications.
std::string clean_nal_unit(AVCodecID codec, std::string_view unit) {
    if (unit.empty()) return {};
    const std::size_t first = big_endian(unit, 0, 1);
    if (codec == AV_CODEC_ID_H264) {
        const std::size_t type = first & 0x1F;
        if (type == 6) return clean_sei(unit, 1);
        return type == 0 || type == 12 || type >= 22 ? std::string() : std::string(unit);
    }
    const std::size_t type = (first >> 1) & 0x3F;
    if ((type == 39 || type == 40) && unit.size() > 2) return clean_sei(unit, 2);
    return type >= 38 ? std::string() : std::string(unit);
}

std::string clean_delimited_units(AVCodecID codec, std::string_view bytes) {
    std::string clean;
    for (std::size_t at = bytes.find(nal_start_code); at != std::string_view::npos;) {
        const std::size_t start = at + nal_start_code.size();
        at = bytes.find(nal_start_code, start);
        std::string_view unit = bytes.substr(start, at - start);
        unit = unit.substr(0, unit.find_last_not_of('\0') + 1);
        const std::string kept = clean_nal_unit(codec, unit);
        if (!kept.empty()) clean.append(1, '\0').append(nal_start_code).append(kept);
    }
    return clean;
}

std::string clean_counted_units(AVCodecID codec, std::string_view bytes, std::size_t length_bytes) {
    std::string clean;
    while (bytes.size() > length_bytes) {
        const std::size_t length = big_endian(bytes, 0, length_bytes);
        const std::string_view unit = bytes.substr(length_bytes, length);
        bytes.remove_prefix(length_bytes + unit.size());
        const std::string kept = clean_nal_unit(codec, unit);
        if (kept.empty()) continue;
        // The last unit of a file that is cut short stays short, so that it fails in the same way.
        append_big_endian(clean, kept.size() + (length - unit.size()), length_bytes);
        clean += kept;
    }
    return clean;
}

// An hvcC record: 22 fixed bytes, then lists of NAL units, where x265 puts its string.
std::string clean_hevc_record(std::string_view record) {
    constexpr std::size_t fixed_bytes = 22;
    std::string lists;
    std::size_t list_count = 0;
    std::size_t at = fixed_bytes + 1;
    for (std::size_t left = big_endian(record, fixed_bytes, 1); left > 0; --left) {
        const std::size_t kind = big_endian(record, at, 1);
        const std::size_t count = big_endian(record, at + 1, 2);
        at += 3;
        std::string units;
        std::size_t unit_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t length = 2 + big_endian(record, at, 2);
            const std::string unit =
                clean_counted_units(AV_CODEC_ID_HEVC, record.substr(at, length), 2);
            at += length;
            units += unit;
            unit_count += unit.empty() ? 0 : 1;
        }
        if (unit_count == 0) continue;
        append_big_endian(lists, kind, 1);
        append_big_endian(lists, unit_count, 2);
        lists += units;
        ++list_count;
    }
    return std::string(record.substr(0, fixed_bytes)) + static_cast<char>(list_count) + lists;
}

// Keeps the units that make pictures, and of the metadata only the HDR levels.
std::string clean_av1_units(std::string_view bytes) {
    constexpr std::size_t metadata = 5;
    std::string clean;
    while (!bytes.empty()) {
        const std::size_t header = big_endian(bytes, 0, 1);
        std::size_t at = (header & 4) != 0 ? 2 : 1;
        std::size_t size = bytes.size();
        if ((header & 2) != 0) {
            size = 0;
            for (std::size_t shift = 0, byte = 0x80; byte >= 0x80 && shift < 56; shift += 7) {
                byte = big_endian(bytes, at++, 1);
                size |= (byte & 0x7F) << shift;
            }
        }
        const std::string_view unit = bytes.substr(0, at + size);
        const std::size_t type = (header >> 3) & 0xF;
        const bool levels = unit.size() > at && (unit[at] == 1 || unit[at] == 2);
        if (type == metadata ? levels : type >= 1 && type <= 8) clean += unit;
        bytes.remove_prefix(unit.size());
    }
    return clean;
}

// Encoders sign their work in a fill or data element at the front of an AAC packet. The text is
// zeroed where it stands, because what follows does not start on a byte.
std::string clean_aac(std::string_view packet) {
    constexpr std::size_t data_element = 4;
    constexpr std::size_t fill_element = 6;
    std::string clean(packet);
    const std::size_t end = clean.size() * 8;
    std::size_t at = 0;
    const auto read = [&](int bits) {
        std::size_t value = 0;
        for (; bits > 0 && at < end; --bits, ++at) {
            value = value << 1 | ((big_endian(clean, at / 8, 1) >> (7 - at % 8)) & 1);
        }
        return value;
    };
    const auto blank = [&](std::size_t bits) {
        for (; bits > 0 && at < end; --bits, ++at) {
            clean[at / 8] = static_cast<char>(clean[at / 8] & ~(0x80 >> (at % 8)));
        }
    };
    for (std::size_t id = read(3); id == fill_element || id == data_element; id = read(3)) {
        if (id == fill_element) {
            std::size_t count = read(4);
            if (count == 15) count += read(8) - 1;
            if (count == 0) continue;
            if (read(4) > 2) break;  // Not filler or data, but something that is heard.
            blank(count * 8 - 4);
        } else {
            const bool aligned = (read(5) & 1) != 0;
            std::size_t count = read(8);
            if (count == 255) count += read(8);
            if (aligned) at = (at + 7) / 8 * 8;
            blank(count * 8);
        }
    }
    return clean;
}

std::string clean_prores(std::string_view packet) {
    constexpr std::size_t vendor_at = 12;
    std::string clean(packet);
    if (clean.size() >= vendor_at + 4) clean.replace(vendor_at, 4, 4, '\0');
    return clean;
}

}  // namespace

bool BitstreamCleaner::knows(AVCodecID codec) {
    switch (codec) {
        case AV_CODEC_ID_H264:
        case AV_CODEC_ID_HEVC:
        case AV_CODEC_ID_AV1:
        case AV_CODEC_ID_VP8:
        case AV_CODEC_ID_VP9:
        case AV_CODEC_ID_PRORES:
        case AV_CODEC_ID_PNG:
        case AV_CODEC_ID_MJPEG:
        case AV_CODEC_ID_AAC: return true;
        default: return false;
    }
}

BitstreamCleaner::BitstreamCleaner(const AVCodecParameters& stream) : codec_(stream.codec_id) {
    const std::string_view header = as_chars(stream.extradata, stream.extradata_size);
    const bool nal_units = codec_ == AV_CODEC_ID_H264 || codec_ == AV_CODEC_ID_HEVC;
    if (nal_units && !header.starts_with('\1')) {
        header_ = clean_delimited_units(codec_, header);
    } else if (nal_units) {
        const bool hevc = codec_ == AV_CODEC_ID_HEVC;
        length_bytes_ = (big_endian(header, hevc ? 21 : 4, 1) & 3) + 1;
        header_ = hevc ? clean_hevc_record(header) : std::string(header);
    } else if (codec_ == AV_CODEC_ID_AV1) {
        const std::size_t fixed_bytes = header.size() >= 4 && header[0] == '\x81' ? 4 : 0;
        header_ = header.substr(0, fixed_bytes);
        header_ += clean_av1_units(header.substr(fixed_bytes));
    } else if (codec_ == AV_CODEC_ID_AAC || codec_ == AV_CODEC_ID_FFV1) {
        header_ = header;
    }
}

void BitstreamCleaner::write_header(AVCodecParameters& stream) const {
    av_freep(static_cast<void*>(&stream.extradata));
    stream.extradata_size = 0;
    if (header_.empty()) return;
    stream.extradata =
        static_cast<std::uint8_t*>(av_mallocz(header_.size() + AV_INPUT_BUFFER_PADDING_SIZE));
    if (stream.extradata == nullptr) throw std::bad_alloc();
    std::ranges::copy(header_, stream.extradata);
    stream.extradata_size = static_cast<int>(header_.size());
}

std::string BitstreamCleaner::clean_bytes(std::string_view packet) const {
    switch (codec_) {
        case AV_CODEC_ID_H264:
        case AV_CODEC_ID_HEVC:
            return length_bytes_ == 0 ? clean_delimited_units(codec_, packet)
                                      : clean_counted_units(codec_, packet, length_bytes_);
        case AV_CODEC_ID_AV1: return clean_av1_units(packet);
        case AV_CODEC_ID_PRORES: return clean_prores(packet);
        case AV_CODEC_ID_PNG:
        case AV_CODEC_ID_MJPEG: return bare_image(packet).bytes;
        case AV_CODEC_ID_AAC: return clean_aac(packet);
        default: return std::string(packet);
    }
}

av::Packet BitstreamCleaner::clean(const AVPacket& packet) const {
    const std::string bytes = clean_bytes(as_chars(packet.data, packet.size));
    av::Packet copy = av::new_packet();
    av::check(av_new_packet(copy.get(), static_cast<int>(bytes.size())), "copy a packet");
    std::ranges::copy(bytes, copy->data);
    copy->pts = packet.pts;
    copy->dts = packet.dts;
    copy->duration = packet.duration;
    copy->flags = packet.flags & AV_PKT_FLAG_KEY;

    constexpr auto addition = AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL;
    constexpr std::size_t id_bytes = 8;
    std::size_t size = 0;
    const std::uint8_t* alpha = av_packet_get_side_data(&packet, addition, &size);
    if (size > id_bytes && big_endian(as_chars(alpha, id_bytes), 0, id_bytes) == 1) {
        std::uint8_t* room = av_packet_new_side_data(copy.get(), addition, size);
        if (room == nullptr) throw std::bad_alloc();
        std::memcpy(room, alpha, size);
    }
    return copy;
}

bool decoder_needs_x264_string(const AVCodecParameters& stream, std::string_view bytes) {
    constexpr std::string_view signature = "x264 - core ";
    constexpr int high_444_profile = 244;
    const std::size_t at =
        stream.codec_id == AV_CODEC_ID_H264 ? bytes.find(signature) : std::string_view::npos;
    if (at == std::string_view::npos) return false;
    int build = 0;
    std::from_chars(bytes.data() + at + signature.size(), bytes.data() + bytes.size(), build);
    // 4:4:4 and lossless coding were put right in build 151; motion vectors and timing by 44.
    return build > 0 && build < (stream.profile == high_444_profile ? 151 : 44);
}

}  // namespace clipjury::strip
