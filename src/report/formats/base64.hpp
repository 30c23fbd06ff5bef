// Bytes as text, to go inside a page or a script.
#pragma once

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <string>
#include <string_view>

namespace clipjury {

inline std::string to_base64(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<
        iterators::transform_width<std::string_view::const_iterator, 6, 8>>;
    std::string text(Encoder(bytes.begin()), Encoder(bytes.end()));
    text.append((3 - bytes.size() % 3) % 3, '=');
    return text;
}

}  // namespace clipjury
