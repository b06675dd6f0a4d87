#pragma once

#include "multiversion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace terrane::sdk {

namespace detail {

/// A cubic in the distance from `start`, with its coefficients from the constant upward.
struct SplinePiece {
    double start, a, b, c, d;
};

inline constexpr std::size_t splineBatch = 64;

/// Every value tries every piece, which is faster in vectors than a search for each value.
TERRANE_MULTIVERSION inline void evaluateSpline(std::span<const SplinePiece> pieces,
                                                std::array<double, splineBatch>& values)
{
    std::array<double, splineBatch> inputs{};
    for (std::size_t at = 0; at < splineBatch; ++at)
        inputs[at] = std::min(values[at], pieces.back().start);
    values.fill(pieces.front().a);
    for (const SplinePiece piece : pieces)
        for (std::size_t at = 0; at < splineBatch; ++at) {
            const double along = inputs[at] - piece.start;
            const double value = piece.a + along * (piece.b + along * (piece.c + along * piece.d));
            values[at] = along >= 0 ? value : values[at];
        }
}

} // namespace detail

/// A curve through some points, which is level beyond the first and the last.
class Spline {
public:
    static constexpr std::size_t maxPoints = 256;

    struct Point {
        double x, y;
        /// Without one, the curve is smooth there and never overshoots its neighbours.
        std::optional<double> slope = std::nullopt;
    };
    enum class Shape : unsigned char { Smooth, Straight };

    /// Throws unless the points are finite, and their x rises.
    explicit Spline(std::span<const Point> points, Shape shape = Shape::Smooth)
    {
        validate(points);
        for (std::size_t at = 0; at + 1 < points.size(); ++at) {
            const double width = points[at + 1].x - points[at].x;
            const double mean = meanSlope(points, at);
            const double first = shape == Shape::Straight ? mean : slopeAt(points, at);
            const double last = shape == Shape::Straight ? mean : slopeAt(points, at + 1);
            pieces_.push_back({points[at].x, points[at].y, first, (2 * (mean - first) + (mean - last)) / width,
                               ((first - mean) + (last - mean)) / (width * width)});
        }
        pieces_.push_back({points.back().x, points.back().y, 0, 0, 0});
    }
    Spline(std::initializer_list<Point> points, Shape shape = Shape::Smooth) : Spline(std::span(points), shape) {}

    double operator()(double x) const
    {
        x = std::min(x, pieces_.back().start);
        double value = pieces_.front().a;
        for (const detail::SplinePiece& piece : pieces_)
            if (const double along = x - piece.start; along >= 0)
                value = piece.a + along * (piece.b + along * (piece.c + along * piece.d));
        return value;
    }
    /// Replaces each value with the curve's there.
    void apply(std::span<float> values) const { applyInBatches(values); }
    void apply(std::span<double> values) const { applyInBatches(values); }

private:
    static void validate(std::span<const Point> points)
    {
        if (points.size() < 2 || points.size() > maxPoints)
            throw std::invalid_argument("a spline needs from 2 to 256 points");
        for (std::size_t at = 0; at < points.size(); ++at) {
            if (!std::isfinite(points[at].x + points[at].y + points[at].slope.value_or(0)))
                throw std::invalid_argument("a spline's points must be finite numbers");
            if (at > 0 && points[at].x <= points[at - 1].x)
                throw std::invalid_argument("each point of a spline needs a greater x than the one before it");
        }
    }

    static double meanSlope(std::span<const Point> points, std::size_t from)
    {
        return (points[from + 1].y - points[from].y) / (points[from + 1].x - points[from].x);
    }

    /// The harmonic mean of the slopes on both sides keeps each piece monotone, as Fritsch and Butland showed.
    static double slopeAt(std::span<const Point> points, std::size_t at)
    {
        if (const std::optional<double> given = points[at].slope; given || at == 0 || at + 1 == points.size())
            return given.value_or(0);
        const double before = meanSlope(points, at - 1);
        const double after = meanSlope(points, at);
        return before * after > 0 ? 2 * before * after / (before + after) : 0;
    }

    template <class Value>
    void applyInBatches(std::span<Value> values) const
    {
        std::array<double, detail::splineBatch> batch{};
        for (std::size_t first = 0; first < values.size(); first += batch.size()) {
            const std::span<Value> part = values.subspan(first, std::min(batch.size(), values.size() - first));
            std::copy(part.begin(), part.end(), batch.begin());
            dispatch<detail::evaluateSpline>(pieces_, batch);
            for (std::size_t at = 0; at < part.size(); ++at)
                part[at] = static_cast<Value>(batch[at]);
        }
    }

    std::vector<detail::SplinePiece> pieces_;
};

} // namespace terrane::sdk
