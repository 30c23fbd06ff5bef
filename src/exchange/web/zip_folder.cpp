#include "exchange/web/zip_folder.hpp"

#include <zip.h>

#include <ctime>
#include <exception>
#include <memory>
#include <set>

#include "core/error.hpp"

namespace clipjury {
namespace {

// Coded video gives up no more than its base 64 at any level.
constexpr zip_uint32_t quickest_deflate = 1;

// An exception must not pass through the library, so it waits here while the library stops.
struct ZipWatch {
    const ProgressCallback& progress;
    double share = 0;
    std::exception_ptr thrown;

    static void note(zip_t* /*archive*/, double share, void* self) {
        static_cast<ZipWatch*>(self)->share = share;
    }
    static int cancels(zip_t* /*archive*/, void* self) {
        auto& watch = *static_cast<ZipWatch*>(self);
        try {
            watch.progress({"Zipping", static_cast<std::size_t>(watch.share * 100), 100});
            return 0;
        } catch (...) {
            watch.thrown = std::current_exception();
            return 1;
        }
    }
};

}  // namespace

void zip_folder(const Path& folder, const Path& zip, const ProgressCallback& progress) {
    std::set<Path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.insert(entry.path());
    }
    ZipWatch watch{progress};
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(zip.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), &zip_discard);
    if (!archive) fail("the zip cannot be created");
    const std::time_t now = std::time(nullptr);
    for (const Path& file : files) {
        zip_source_t* source = zip_source_file(archive.get(), file.string().c_str(), 0, -1);
        const std::string name = file.lexically_relative(folder).generic_string();
        const zip_int64_t added = zip_file_add(archive.get(), name.c_str(), source, 0);
        if (added < 0) {
            zip_source_free(source);
            fail("{}", zip_strerror(archive.get()));
        }
        const auto index = static_cast<zip_uint64_t>(added);
        zip_set_file_compression(archive.get(), index, ZIP_CM_DEFLATE, quickest_deflate);
        zip_file_set_mtime(archive.get(), index, now, 0);
    }
    zip_register_progress_callback_with_state(archive.get(), 0.01, ZipWatch::note, nullptr, &watch);
    zip_register_cancel_callback_with_state(archive.get(), ZipWatch::cancels, nullptr, &watch);
    if (zip_close(archive.get()) == 0) {
        [[maybe_unused]] const zip_t* freed_by_closing = archive.release();
        return;
    }
    if (watch.thrown) std::rethrow_exception(watch.thrown);
    fail("{}", zip_strerror(archive.get()));
}

}  // namespace clipjury
