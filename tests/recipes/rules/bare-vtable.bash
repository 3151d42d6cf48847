#!/bin/bash
# Classes with a virtual base and no virtual function. Their objects point at the end of a vtable.
cat > hull.cpp <<'E'
struct Region { int size = 1; };
struct Hull : virtual Region { Hull(); int edge; };
struct Tile : virtual Region { Tile(); int side; };
Hull::Hull() : edge(2) {}
Tile::Tile() : side(3) {}
int sizes(Hull *hull, Tile *tile) { return hull->size + tile->size; }
E
