// Finds the input image of each prompt in an image-to-video comparison.
#pragma once

#include <map>
#include <string>

#include "scan/layout.hpp"

namespace clipjury::scan {

// Sets `result.references`, whose prompt texts must be set already. `named_images` has, by prompt,
// the image that a list or a workflow names. Gives every image that is an input, copies included.
std::set<Path> find_references(const Listing& listing, const Layout& layout,
                               const std::map<std::string, std::string>& named_images,
                               ScanResult& result);

}  // namespace clipjury::scan
