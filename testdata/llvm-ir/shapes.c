struct point { int x; COORDINATE y; };

void say(const char *);

int span(struct point *p) {
  say("span");
  int width = p->x * SCALE;
  say("measured");
  return width;
}

int left(struct point *p) { return p->x; }
