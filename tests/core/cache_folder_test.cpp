#include "core/cache_folder.hpp"

#include <chrono>

#include "support/support.hpp"

namespace clipjury {
namespace {

void age_every_file(const Path& folder) {
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        std::filesystem::last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
}

}  // namespace

TEST_CASE("a full cache folder loses what has gone unused for longest, and nobody else's file") {
    const testing::Scratch dir;
    const Path theirs = dir.write("notes.txt", std::string(1000, 'n'));
    const bool by_size = GENERATE(false, true);
    const CacheFolder cache{dir.path(), ".kept", by_size ? 100U : 2U, by_size ? 250U : 10'000U};
    for (const char* key : {"first", "second"}) {
        cache.write(key, std::string(100, *key));
        age_every_file(dir.path());
    }
    CHECK(cache.read("first") == std::string(100, 'f'));
    cache.write("third", std::string(100, 't'));
    cache.write("too large", std::string(10'000, 'x'));
    CHECK(cache.read("first"));
    CHECK_FALSE(cache.read("second"));
    CHECK(cache.read("third"));
    CHECK_FALSE(cache.read("too large"));
    CHECK(std::filesystem::exists(theirs));
}

TEST_CASE("a cache folder is within its limits after every write, and stays nearly full") {
    const testing::Scratch dir;
    for (int i = 0; i < 50; ++i) dir.write(std::to_string(i) + ".kept", "from another program");
    const bool by_size = GENERATE(false, true);
    const CacheFolder cache{dir.path(), ".kept", by_size ? 1000U : 32U, by_size ? 640U : 100'000U};
    for (int i = 0; i < 100; ++i) {
        age_every_file(dir.path());
        cache.write(std::to_string(i), "twelve bytes");  // And eight of checksum.
        const auto files = std::ranges::distance(std::filesystem::directory_iterator(dir.path()));
        REQUIRE(files <= 32);
        REQUIRE(files >= 30);
        REQUIRE(cache.read(std::to_string(i)));
    }
}

TEST_CASE("a cached file that is cut short reads as none") {
    const testing::Scratch dir;
    const CacheFolder cache{dir / "cache", ".kept", 10, 1000};
    cache.write("key", "some bytes");
    const Path file = std::filesystem::directory_iterator(cache.folder)->path();
    for (auto size = std::filesystem::file_size(file); size-- > 0;) {
        std::filesystem::resize_file(file, size);
        CHECK_FALSE(cache.read("key"));
    }
}

}  // namespace clipjury
