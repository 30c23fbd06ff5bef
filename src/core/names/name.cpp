#include "core/names/name.hpp"

#include <mutex>
#include <unordered_set>

namespace clipjury {

Name::Name(const std::string& text) {
    static std::mutex mutex;
    static std::unordered_set<std::string> texts;
    const std::scoped_lock lock(mutex);
    text_ = &*texts.insert(text).first;
}

}  // namespace clipjury
