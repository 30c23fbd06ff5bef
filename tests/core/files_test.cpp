#include "core/files.hpp"

#include "support/support.hpp"

using namespace clipjury;

TEST_CASE("a text file loses its byte-order mark, and another encoding is refused by name") {
    const testing::Scratch dir;
    CHECK(read_text(dir.write("a.txt", "\xEF\xBB\xBFtea")) == "tea");
    CHECK_THROWS_WITH(read_text(dir.write("b.txt", "caf\xE9")),
                      ContainsSubstring("b.txt is not UTF-8"));
    CHECK_THROWS_WITH(read_text(dir / "c.txt"), ContainsSubstring("No such file"));
}

TEST_CASE("a file that is never committed leaves nothing behind") {
    const testing::Scratch dir;
    {
        const PendingFile pending(dir / "out.mp4");
        write_file(pending.path(), "half");
    }
    CHECK(std::filesystem::is_empty(dir.path()));
}

TEST_CASE("a file that cannot be written is refused in a sentence with one full stop") {
    const testing::Scratch dir;
    dir.write("taken/inside", "");
    CHECK_THROWS_WITH(write_file(dir / "taken", "text"),
                      Catch::Matchers::Matches("Cannot write .*taken: [^.]+\\."));
}

TEST_CASE("the content hash is XXH3's 128-bit one, which score files keep") {
    const testing::Scratch dir;
    CHECK(content_hash(dir.write("empty", "")) == "99aa06d3014798d86001c324468d497f");
    CHECK(content_hash(dir.write("a", "x")) != content_hash(dir.write("b", "y")));
}

TEST_CASE("files are written and listed at a path with spaces and CJK, of over 260 characters") {
    const testing::Scratch dir;
    const std::string part = "猫 and 🙂 " + std::string(100, 'x');
    const Path file = dir.write(Path(part) / part / part / "茶 1.txt", "tea");
    CHECK(read_text(file) == "tea");
    CHECK(std::filesystem::directory_iterator(file.parent_path())->path().filename().string() ==
          "茶 1.txt");
}

#ifndef _WIN32
TEST_CASE("a file that is written again keeps its permissions") {
    using std::filesystem::perms;
    const testing::Scratch dir;
    const Path file = dir.write("study.toml", "old");
    const perms shared = perms::owner_read | perms::owner_write | perms::group_write;
    std::filesystem::permissions(file, shared);
    write_file(file, "new");
    CHECK(read_text(file) == "new");
    CHECK(std::filesystem::status(file).permissions() == shared);
}

TEST_CASE("a text file with no end is refused at the limit") {
    CHECK_THROWS_WITH(read_text("/dev/zero"), ContainsSubstring("limit of 64 MiB"));
}
#endif

TEST_CASE(
    "a file that is given up takes with it the folders that were made for it, and no others") {
    const testing::Scratch dir;
    std::filesystem::create_directory(dir / "mine");
    for (const bool commits : {false, true}) {
        {
            PendingFile pending(dir / "mine/new/newer/pack");
            std::filesystem::create_directories(pending.path());
            if (commits) pending.commit();
        }
        CHECK(std::filesystem::exists(dir / "mine"));
        CHECK(std::filesystem::exists(dir / "mine/new") == commits);
    }
}
