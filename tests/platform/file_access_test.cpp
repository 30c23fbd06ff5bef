#include "platform/file_access.hpp"

#include "support/support.hpp"

namespace clipjury::platform {
namespace {

TEST_CASE("a lock keeps others out until its file is closed") {
    const testing::Scratch scratch;
    OpenFile first = open_file(scratch / "lock", FileMode::append);
    const OpenFile second = open_file(scratch / "lock", FileMode::append);
    CHECK(try_lock(first.get()));
    CHECK_FALSE(try_lock(second.get()));
    first.reset();
    CHECK(try_lock(second.get()));
}

TEST_CASE("what is flushed can be read while the file is still open") {
    const testing::Scratch scratch;
    const OpenFile file = open_file(scratch / "猫.txt", FileMode::write);
    std::fputs("tea", file.get());
    CHECK(flush_to_disk(file.get()));
    CHECK(read_text(scratch / "猫.txt") == "tea");
}

}  // namespace
}  // namespace clipjury::platform
