#pragma once

// The text form of cameras in a world's notes. A note that cannot be parsed counts as missing.

#include "render/camera.hpp"

namespace terrane {

inline constexpr std::string_view cameraNote = "camera";
inline constexpr std::string_view bookmarksNote = "bookmarks";

struct Bookmark {
    std::string name;
    Camera camera;
};

std::string noteOf(const Camera& camera);
std::string noteOf(std::span<const Bookmark> bookmarks);
std::optional<Camera> parseCamera(std::string_view note);
std::vector<Bookmark> parseBookmarks(std::string_view note);

/// A place that the user wants to go to.
struct Destination {
    double x = 0, z = 0;
    /// Without a y, the camera arrives a little above the ground.
    std::optional<double> y;

    /// Accepts "x, y, z" or "x, z", with commas, slashes or spaces.
    static Result<Destination> parse(std::string_view text);
};

} // namespace terrane
