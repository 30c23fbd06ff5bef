// A scored study of barcode clips, for what shows a result in pictures.
#pragma once

#include "decide/evidence/build_evidence.hpp"
#include "record/records.hpp"
#include "reel/barcodes.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {

// Models a, b and c on prompts p0 to p2. A clip's id is 4 times its prompt plus its model.
struct BarcodeBakeoff : Bakeoff {
    BarcodeBakeoff() {
        static const Scratch clips;
        for (int id = 0; id < 12; ++id) {
            if (id % 4 == 3) continue;
            const Path name = fmt::format("{:c}/p{}_1.mp4", 'a' + id % 4, id / 4);
            if (!std::filesystem::exists(clips / name)) {
                make_barcode_clip(clips / name, {.id = id, .fps = "4", .frames = 6});
            }
        }
        std::filesystem::copy(clips.path(), folder, std::filesystem::copy_options::recursive);
    }

    // a and b are level on p0, and a leads by 1 on p1 and by 2 on p2. c gets 1 throughout.
    void judge() const {
        OpenWindow(folder, "ana").score([](const Subject& subject) {
            return subject.model == "a"   ? 3 + (subject.prompt[1] - '0')
                   : subject.model == "b" ? 3
                                          : 1;
        });
        record_reveal(Study::load(folder), "ana");
    }

    [[nodiscard]] Evidence evidence() const {
        const Study study = Study::load(folder);
        return build_evidence(Snapshot(study));
    }
};

}  // namespace clipjury::testing
