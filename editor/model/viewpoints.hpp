#pragma once

// Cameras as a world's notes hold them. A note that cannot be read counts as missing.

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

/// Where a user wants to go.
struct Destination {
    double x = 0, z = 0;
    /// Nothing for just above the ground.
    std::optional<double> y;

    /// "x, y, z" or "x, z", with commas, slashes or spaces.
    static Result<Destination> parse(std::string_view text);
};

} // namespace terrane
