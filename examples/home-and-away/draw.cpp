// draw INPUT ANSWER
//
// Draws one case with the clubs in a ring. An arrow is a journey, from the guest to the host. Booked matches are
// thick. If no plan is fair, the open matches are dashed and have no arrow.
#include <cmath>

#include "league.h"

const double SIDE = 400;
const double CLUB_RADIUS = 12;

struct Point {
    double x;
    double y;
};

Point place_of(int club, int clubs) {
    double angle = 2 * M_PI * (club - 1) / clubs;
    double radius = SIDE / 2 - 2 * CLUB_RADIUS;
    return {SIDE / 2 + radius * std::sin(angle), SIDE / 2 - radius * std::cos(angle)};
}

// The point on the rim of a club's disc that faces `other`.
Point rim(Point centre, Point other) {
    double share = (CLUB_RADIUS + 2) / std::hypot(other.x - centre.x, other.y - centre.y);
    return {centre.x + (other.x - centre.x) * share, centre.y + (other.y - centre.y) * share};
}

// Each return match between the same two clubs bends further, so that none hides another.
void draw_match(Match match, int clubs, int earlier_meetings, bool has_host) {
    Point from = place_of(match.guest, clubs);
    Point to = place_of(match.host, clubs);
    double side = (match.host < match.guest) == (earlier_meetings % 2 == 0) ? 1 : -1;
    double bend = side * 0.12 * ((earlier_meetings + 1) / 2);
    Point middle = {(from.x + to.x) / 2 + bend * (to.y - from.y), (from.y + to.y) / 2 - bend * (to.x - from.x)};
    from = rim(from, middle);
    to = rim(to, middle);
    std::printf("<path d='M%.1f %.1fQ%.1f %.1f %.1f %.1f' fill='none' %s %s/>\n", from.x, from.y, middle.x, middle.y,
                to.x, to.y, match.is_booked ? "stroke='#c2410c' stroke-width='3'" : "stroke='#2563eb'",
                has_host ? "marker-end='url(#tip)'" : "stroke-dasharray='4'");
}

int main(int, char** arguments) {
    std::FILE* input = std::fopen(arguments[1], "r");
    std::FILE* answer = std::fopen(arguments[2], "r");
    read_number(input);
    League league = read_league(input);

    std::printf("<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' viewBox='0 0 %g %g'>\n", SIDE, SIDE,
                SIDE, SIDE);
    std::puts("<marker id='tip' markerUnits='userSpaceOnUse' markerWidth='12' markerHeight='10' refX='10' refY='5'"
              " orient='auto'><path d='M0 0L12 5L0 10z' fill='#334155'/></marker>");
    std::puts("<rect width='100%' height='100%' rx='8' fill='#f8fafc'/>");
    int meetings[41][41] = {};
    for (Match match : league.matches) {
        int host;
        bool is_planned = std::fscanf(answer, "%d", &host) == 1;
        if (is_planned && host != match.host) match.change_ground();
        draw_match(match, league.clubs, meetings[match.host][match.guest], is_planned || match.is_booked);
        meetings[match.host][match.guest]++;
        meetings[match.guest][match.host]++;
    }
    for (int club = 1; club <= league.clubs; club++) {
        Point place = place_of(club, league.clubs);
        std::printf("<circle cx='%.1f' cy='%.1f' r='%g' fill='white' stroke='#334155'/>\n", place.x, place.y,
                    CLUB_RADIUS);
        std::printf("<text x='%.1f' y='%.1f' text-anchor='middle' font-family='sans-serif' font-size='13'>%d</text>\n",
                    place.x, place.y + 4.5, club);
    }
    std::puts("</svg>");
}
