#include "exchange/web/web_pack.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <thread>
#include <utility>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "decide/blind_study.hpp"
#include "decide/picks/pick_plan.hpp"
#include "exchange/pack_order.hpp"
#include "exchange/web/packed_picks.hpp"
#include "exchange/web/packed_trials.hpp"
#include "exchange/web/page_data.hpp"
#include "exchange/web/web_clip_cache.hpp"
#include "exchange/web/zip_folder.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/encode/flac.hpp"
#include "media/encode/still.hpp"
#include "record/pack_key.hpp"
#include "scoring/pace.hpp"
#include "study/manifest/model_mentions.hpp"

namespace clipjury {
namespace {

constexpr Size largest_reference{2048, 2048};

// They are joined in this order. As one file, they run whole or not at all, and then the page says
// what to do.
constexpr std::array page_scripts{
    "dom",      "record",   "session",   "painter", "workers", "files", "decoder",
    "clips",    "openings", "transport", "sound",   "player",  "stage", "timeline",
    "commands", "marking",  "panel",     "trial",   "picks",   "pages", "main"};

std::string page_program() {
    std::string program;
    for (const char* name : page_scripts)
        program += embedded(fmt::format("assets/web/{}.js", name));
    return program;
}

// Numbers things in the order in which they are first met, which the shuffled plan decides.
template <typename Id>
struct Renumbering {
    std::vector<Id> originals;
    std::map<Id, Id> numbers;

    Id operator()(Id original) {
        const auto [at, is_new] = numbers.emplace(original, Id{static_cast<int>(originals.size())});
        if (is_new) originals.push_back(original);
        return at->second;
    }
};

// The error of content_hash() names the file, which a blind organiser must not read.
std::string readable_hash(const Path& file) {
    try {
        return content_hash(file);
    } catch (const std::runtime_error&) {
        fail("the file is missing, or cannot be read");
    }
}

class WebPacker {
public:
    WebPacker(const Study& study, const WebPackRequest& request, const Path& folder,
              const ProgressCallback& progress)
        : study_(study),
          window_(study.paths().manifest),
          request_(request),
          folder_(folder),
          files_(folder / "files"),
          progress_(progress) {}

    PackedTrials write(const PackOrder& order, std::optional<PickBatch> batch,
                       WebPackOutcome& outcome) {
        make_folder(files_);
        page_ = {.id = outcome.id,
                 .rater = order.rater,
                 .return_to = request_.return_to,
                 .synthetic = study_.manifest().synthetic,
                 .picks = batch.has_value()};
        for (const Axis& axis : order.design.axes) {
            page_.heard.push_back(window_.sound_plays_on(axis));
        }
        lay_out(order.design,
                batch ? batch->plan : make_plan(order.design, Ledger(), hash_text(random_token())));
        if (batch) packed_.picks = std::move(batch->picks);
        for (const PromptId prompt : prompts_.originals) add_prompt(prompt);
        add_clips(order.presenter);
        write_file(files_ / "pack.js", page_data_script(page_, packed_.design, packed_.plan));
        write_file(folder_ / "index.html", embedded("assets/web/index.html"));
        write_file(files_ / "page.css", embedded("assets/web/page.css"));
        write_file(files_ / "page.js", page_program());
        outcome.trials = packed_.plan.size();
        outcome.clips = packed_.clips.size();
        outcome.seconds = batch ? static_cast<double>(outcome.trials) * typical_pick_seconds
                                : Pace().seconds_for(packed_.design, packed_.plan);
        warn_of_names(outcome.warnings);
        return std::move(packed_);
    }

private:
    void lay_out(const Design& design, std::vector<Trial> plan) {
        Renumbering<ItemId> items;
        packed_.plan = std::move(plan);
        for (Trial& trial : packed_.plan) {
            trial.prompt = prompts_(trial.prompt);
            for (Pane& pane : trial.panes) {
                if (page_.heard[trial.axis.index()]) heard_.insert(pane.clip);
                pane = {items(pane.item), clips_(pane.clip)};
            }
        }
        packed_.design.axes = design.axes;
        for (const ItemId id : items.originals) {
            Item item{.axis = design.item(id).axis, .clips = design.item(id).clips};
            for (ClipId& clip : item.clips) clip = clips_(clip);
            packed_.design.items.push_back(std::move(item));
            packed_.subjects.push_back(study_.subject_of(id));
        }
    }

    void add_prompt(PromptId id) {
        const PromptCard card = window_.prompt(id);
        const ManifestPrompt& entry = study_.manifest().prompt(id);
        // An id stands in for a missing text, and the rater can do without it.
        const bool telling_id = entry.text.empty() && mentions_.in(card.text);
        PagePrompt& prompt = page_.prompts.emplace_back(PagePrompt{telling_id ? "" : card.text});
        if (!card.reference) return;
        prompt.reference = fmt::format("files/{}.png", random_token());
        std::string png;
        try {
            const Picture picture = ClipReader({*card.reference}).read({}).value();
            const Size fitted = fit(picture.display, largest_reference);
            png = encode_png(
                to_rgba(picture, std::ranges::min(fitted, picture.display, {}, &Size::area)));
        } catch (const Error& reason) {
            fail("The reference image of the prompt {} cannot be packed: {}.", entry.id,
                 reason.what());
        }
        write_file(folder_ / prompt.reference, png);
    }

    template <typename Read>
    auto reading(ClipId clip, Read read) const {
        try {
            return read(study_.file_of(clip));
        } catch (const Error& reason) {
            const Manifest& manifest = study_.manifest();
            fail("{} cannot be packed: {}. No pack was written.",
                 request_.blind
                     ? "A clip of the prompt " + manifest.prompt(manifest.clip(clip).prompt).id
                     : study_.file_of(clip).path.string(),
                 reason.what());
        }
    }

    void add_clips(const Presenter& presenter) {
        const std::size_t count = clips_.originals.size();
        page_.clips.resize(count);
        packed_.clips.resize(count);
        // At least two, so that the last clip does not leave the other cores idle.
        threads_ = static_cast<int>(std::max<std::size_t>(
            2, std::thread::hardware_concurrency() / parallel_workers(count)));
        run_in_parallel("Encoding the clips", count, progress_,
                        [&](std::size_t i, const ProgressCallback& progress) {
                            add_clip(i, presenter, progress);
                        });
    }

    [[nodiscard]] WebClip coded_clip(const ClipFile& file, const std::string& hash,
                                     const Presentation& shown,
                                     const ProgressCallback& progress) const {
        const std::string key = hash + web_clip_recipe(file, shown);
        if (std::optional<WebClip> kept = recall_web_clip(key)) return std::move(*kept);
        WebClip coded = encode_web_clip(file, shown, files_, threads_, progress);
        if (readable_hash(file.path) != hash) fail("the file changed while it was being read");
        remember_web_clip(key, coded);
        return coded;
    }

    void add_clip(std::size_t position, const Presenter& presenter,
                  const ProgressCallback& progress) {
        const ClipId id = clips_.originals[position];
        const ManifestClip& entry = study_.manifest().clip(id);
        const Presentation shown = presenter.of(entry.prompt);
        PageClip& clip = page_.clips[position];
        Sound sound;
        std::string hash;
        reading(id, [&](const ClipFile& file) {
            hash = readable_hash(file.path);
            clip.coded = coded_clip(file, hash, shown, progress);
            if (heard_.contains(id)) sound = read_sound(file.path, clip.coded.origin);
        });
        clip.pictures_file = add_file(std::exchange(clip.coded.bytes, {}));
        if (sound.audible()) {
            const auto length = std::chrono::ceil<Samples>(clip.coded.times.end()).count();
            if (shown.length) sound.stereo.resize(2 * static_cast<std::size_t>(length));
            clip.sound_file = add_file(encode_flac(sound.stereo));
            clip.level =
                std::make_shared<Sound>(Sound{.peak = sound.peak, .loudness = sound.loudness});
        }
        packed_.clips[position] = {entry.seed, hash, clip.coded.times.frames(), clip.coded.part};
    }

    [[nodiscard]] std::string add_file(std::string_view bytes) const {
        std::string name = random_token();
        write_file(files_ / (name + ".js"), page_file_script(name, bytes));
        return name;
    }

    void warn_of_names(std::vector<std::string>& warnings) const {
        std::vector<std::string> telling;
        for (const PromptId id : prompts_.originals) {
            const ManifestPrompt& prompt = study_.manifest().prompt(id);
            if (mentions_.in(prompt.text)) telling.push_back("the prompt " + prompt.id);
        }
        for (const Axis& axis : packed_.design.axes) {
            const auto mentions = [&](const std::string& text) { return mentions_.in(text); };
            if (mentions(axis.name) || mentions(axis.question) ||
                std::ranges::any_of(axis.anchors, mentions)) {
                telling.push_back("the axis " + axis.name);
            }
        }
        if (telling.empty()) return;
        warnings.push_back(
            fmt::format("The wording of {} names a model. The rater needs it, so it is in the "
                        "pack.",
                        join_some(telling)));
    }

    const Study& study_;
    const BlindStudy window_;  // The page shows what the window would.
    const WebPackRequest& request_;
    Path folder_;
    Path files_;
    const ProgressCallback& progress_;
    int threads_ = 0;  // Of each encoder.
    ModelMentions mentions_{study_.manifest()};
    Renumbering<PromptId> prompts_;
    Renumbering<ClipId> clips_;
    std::set<ClipId> heard_;
    PackedTrials packed_;
    PageContents page_;
};

// Takes out what is in the rater's packs that have not come back, and gives whether there was any.
// If that is everything, those packs are taken to be lost, and the order stays whole.
bool leave_out_what_is_away(const Snapshot& snapshot, PackOrder& order) {
    const Study& study = snapshot.study;
    std::set<std::pair<std::string, std::string>> away;
    for (const PackKey& key : snapshot.folder.packs) {
        const bool theirs = rater_key(key.rater) == rater_key(order.rater);
        if (theirs && !key.cancelled && !snapshot.folder.returned(key.id)) {
            away.insert(key.holds.begin(), key.holds.end());
        }
    }
    std::vector<Item> items = order.design.items;
    bool left_out = false;
    for (Item& item : items) {
        if (item.active && away.contains({study.manifest().model(item.model).name,
                                          study.manifest().prompt(item.prompt).id})) {
            item.active = false;
            left_out = true;
        }
    }
    if (std::ranges::none_of(items, &Item::active)) return false;
    order.design.items = std::move(items);
    return left_out;
}

std::uintmax_t bytes_under(const Path& path) {
    if (!std::filesystem::is_directory(path)) return std::filesystem::file_size(path);
    std::uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(path)) bytes += bytes_under(entry);
    return bytes;
}

}  // namespace

WebPackOutcome make_web_pack(const Snapshot& snapshot, const WebPackRequest& request,
                             const ProgressCallback& progress) {
    const Study& study = snapshot.study;
    PackOrder order = order_pack(snapshot, request.rater, progress);
    if (order.rater.empty()) fail("A pack for a browser is for one rater. Give their name.");
    require_empty_place(request.out);
    // The real name, because a folder cannot be renamed onto "." or onto a link.
    const Path out = real_path(request.out);
    const bool zipped = fold(out.extension().string()) == ".zip";
    std::optional<PickBatch> batch;
    if (study.manifest().plan.picks) batch = pick_batch_for(snapshot, order.rater);
    const bool adds_to_a_pack = !batch && leave_out_what_is_away(snapshot, order);
    PackKey key = new_pack_key(study, order);
    key.web = true;
    if (batch) key.scores = static_cast<int>(batch->plan.size());

    WebPackOutcome outcome{.id = key.id, .rater = order.rater};
    if (adds_to_a_pack) {
        outcome.warnings.push_back(
            fmt::format("{} has a pack that has not come back. The new pack holds only the trials "
                        "that are not in it.",
                        order.rater));
    }
    PendingFile folder(out);
    PendingFile zip(out);
    const PackedTrials trials =
        WebPacker(study, request, folder.path(), progress).write(order, std::move(batch), outcome);
    try {
        if (zipped) zip_folder(folder.path(), zip.path(), progress);
    } catch (const Error& reason) {
        fail("Cannot write {}: {}.", request.out.string(), reason.what());
    }
    PendingFile& pack = zipped ? zip : folder;
    outcome.bytes = bytes_under(pack.path());
    // The key first: a key with no pack does no harm, and a pack with no key wastes a rater's day.
    make_folder(study.paths().packs());
    write_file(packed_trials_path(study.paths(), key.id), packed_trials_text(trials));
    register_pack(study, key);
    pack.commit();
    return outcome;
}

std::string covering_message(const std::string& rater, double seconds) {
    return fmt::format(
        "Hello {},\n\n"
        "Could you score some video clips for us? You need only a browser{}.\n\n"
        "1. Unzip the pack, and open index.html in Chrome, Edge or Firefox.\n"
        "2. Follow the page. You can stop, and go on later.\n"
        "3. At the end, choose Save my scores, and send me that one small file.\n\n"
        "The models' names are hidden. Please do not compare notes until everyone has finished.\n",
        rater, seconds > 0 ? ", and " + rough_duration(seconds) : "");
}

}  // namespace clipjury
