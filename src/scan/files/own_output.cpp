#include "scan/files/own_output.hpp"

#include <algorithm>
#include <fstream>

#include "core/study_file.hpp"
#include "core/text.hpp"
#include "media/decode/writer.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Empty if there is no such file.
std::string head_of(const Path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    std::string head(4096, '\0');
    std::ifstream in(file, std::ios::binary);
    in.read(head.data(), std::ssize(head));
    head.resize(static_cast<std::size_t>(in.gcount()));
    return head;
}

bool is_own_page(const Path& file) {
    return head_of(file).contains(R"(<meta name="generator" content="clipjury)");
}

// A pack's manifest is written by clipjury alone, and has the key among its first lines.
bool is_pack_manifest(const Path& file) {
    const std::string head = head_of(file);
    return std::ranges::any_of(split(head, "\r\n"),
                               [](auto line) { return line.starts_with("pack = \""); });
}

}  // namespace

bool is_own_folder(const Path& folder) {
    return is_pack_manifest(folder / study_file_name) || is_own_page(folder / "index.html");
}

bool is_own_file(const Path& file) {
    if (file.filename().string().ends_with(".key.csv")) return true;
    const std::string extension = fold(file.extension().string());
    return extension == ".html" ? is_own_page(file)
                                : listed(".mp4 .mov .m4v", extension) && is_reel(file);
}

}  // namespace clipjury::scan
