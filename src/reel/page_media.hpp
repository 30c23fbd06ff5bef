// Makes the stills and the small videos that a study's page shows. Any thread.
#pragma once

#include "core/progress.hpp"
#include "report/review/pictures.hpp"
#include "study/study.hpp"

namespace clipjury {

// Together they keep the page small enough to mail. A clip that cannot be read costs its picture,
// and throws nothing.
PageMedia make_page_media(const Study& study, const Scorecard& card,
                          const ProgressCallback& progress = ignore_progress);

}  // namespace clipjury
