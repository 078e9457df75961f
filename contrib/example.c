/* A small program to try the plugin on: it solves a maze and checks the path that it found.  */
#include <stdio.h>
#include <string.h>

enum { ROWS = 7, COLUMNS = 21 };

struct point {
  int row, column;
};

static char maze[ROWS][COLUMNS + 1] = {
    "#####################", "#S  #     #   #     #", "### # ### # # # ### #", "#   # #   # #   #   #",
    "# ### # ### ##### ###", "#     #     #      E#", "#####################",
};
static const struct point moves[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
static int distance[ROWS][COLUMNS];

struct point find(char mark) {
  struct point at = {0, 0};
  while (!strchr(maze[at.row], mark))
    at.row++;
  at.column = strchr(maze[at.row], mark) - maze[at.row];
  return at;
}

void flood(struct point start) {
  struct point queue[ROWS * COLUMNS];
  int head = 0, tail = 0;
  memset(distance, -1, sizeof distance);
  distance[start.row][start.column] = 0;
  queue[tail++] = start;
  while (head < tail) {
    struct point at = queue[head++];
    for (int i = 0; i < 4; i++) {
      struct point next = {at.row + moves[i].row, at.column + moves[i].column};
      if (maze[next.row][next.column] != '#' && distance[next.row][next.column] < 0) {
        distance[next.row][next.column] = distance[at.row][at.column] + 1;
        queue[tail++] = next;
      }
    }
  }
}

int trace(struct point at) {
  int steps = 0;
  while (distance[at.row][at.column] > 0)
    for (int i = 0; i < 4; i++) {
      struct point next = {at.row + moves[i].row, at.column + moves[i].column};
      if (distance[next.row][next.column] == distance[at.row][at.column] - 1) {
        if (maze[next.row][next.column] == ' ')
          maze[next.row][next.column] = '.';
        at = next;
        steps++;
        break;
      }
    }
  return steps;
}

int main(void) {
  struct point start = find('S'), end = find('E');
  flood(start);
  int steps = trace(end);
  for (int row = 0; row < ROWS; row++)
    printf("  %s\n", maze[row]);
  printf("  %d steps from (%d, %d) to (%d, %d)\n", steps, start.row, start.column, end.row,
         end.column);
  return steps != distance[end.row][end.column];
}
