/* A small game: walk on a streamed world, and see each change that the editor makes to it.
 *
 *     ./walk WORLD [SECONDS]
 *
 * WASD walks, Space jumps or swims, and Shift runs. Drag the mouse or press the arrows to look. With SECONDS, it walks
 * ahead by itself for that long, and prints where it ends up. */
#include <terrane/runtime.h>

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SQUARES = 8192, BLOCK_DISTANCE = 128, FAR_DISTANCE = 4096 };
static const double degree = 3.14159265358979 / 180;

typedef struct Player {
    double feet[3], rise, yaw, pitch;
    bool isStanding;
} Player;

/* Each square has two display lists: its solid faces, and its see-through ones. */
typedef struct Square {
    uint64_t key;
    int32_t origin[3];
    GLuint lists;
} Square;

static TerraneWorld* world;
static TerraneStream* stream;
static Square squares[MAX_SQUARES];
static int squareCount;

static void compile(const TerraneMesh* mesh, GLuint list, uint32_t first, uint32_t end)
{
    glNewList(list, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    for (uint32_t at = first; at < end; ++at) {
        const TerraneVertex* vertex = &mesh->vertices[mesh->indices[at]];
        const double sun =
            0.76 + (0.10 * vertex->normal[0] + 0.24 * vertex->normal[1] + 0.05 * vertex->normal[2]) / 127;
        const double light = fmax(0.15 + 0.85 * sun * vertex->sky / 255, vertex->glow / 255.0);
        const double scale = light * (0.6 + 0.4 * vertex->openness / 255) / 255;
        glColor4d(scale * vertex->colour[0], scale * vertex->colour[1], scale * vertex->colour[2],
                  vertex->colour[3] / 255.0);
        glVertex3fv(vertex->position);
    }
    glEnd();
    glEndList();
}

static void applyUpdate(const TerraneUpdate* update)
{
    if (update->kind == TERRANE_UPDATE_FAILED) {
        fprintf(stderr, "walk: %s\n", update->message);
        return;
    }
    for (int at = 0; at < squareCount; ++at)
        if (squares[at].key == update->key) {
            glDeleteLists(squares[at].lists, 2);
            squares[at] = squares[--squareCount];
        }
    const TerraneMesh* mesh = update->mesh;
    if (!mesh || squareCount == MAX_SQUARES)
        return;
    const GLuint lists = glGenLists(2);
    squares[squareCount++] = (Square){update->key, {mesh->origin[0], mesh->origin[1], mesh->origin[2]}, lists};
    /* Plants need a texture with holes, so they are left out. */
    compile(mesh, lists, 0, mesh->pass_starts[TERRANE_PASS_PLANTS]);
    compile(mesh, lists + 1, mesh->pass_starts[TERRANE_PASS_BLENDED], mesh->index_count);
}

/* Returns the flags of all the blocks that a body touches, or -1 if they have not arrived yet. Each counts as a cube.
 */
static int touching(const double feet[3])
{
    const TerraneBox box = {(int32_t)floor(feet[0] - 0.3), (int32_t)floor(feet[1]),
                            (int32_t)floor(feet[2] - 0.3), (int32_t)floor(feet[0] + 0.3),
                            (int32_t)floor(feet[1] + 1.8), (int32_t)floor(feet[2] + 0.3)};
    TerraneBlockId blocks[2 * 3 * 2] = {0};
    if (terrane_stream_read_blocks(stream, box, blocks, 12) != TERRANE_OK)
        return -1;
    uint32_t flags = 0;
    for (int at = 0; at < 12; ++at)
        flags |= terrane_block_info(world, blocks[at])->flags;
    return (int)flags;
}

/* Moves along one axis, unless something solid is in the way. */
static bool slide(Player* player, int axis, double distance)
{
    const double before = player->feet[axis];
    player->feet[axis] += distance;
    const bool isFree = !(touching(player->feet) & TERRANE_BLOCK_SOLID);
    if (!isFree)
        player->feet[axis] = before;
    return isFree;
}

/* Advances by a hundredth of a second. Speeds are in metres a second. Returns false while the land is still loading. */
static bool step(Player* player, double ahead, double aside, bool jumps)
{
    const int around = touching(player->feet);
    if (around < 0)
        return false;
    if (around & TERRANE_BLOCK_SOLID) { /* The editor has raised the ground, or built here. */
        player->feet[1] = floor(player->feet[1]) + 1;
        return true;
    }
    const double east = sin(player->yaw * degree);
    const double south = -cos(player->yaw * degree);
    const bool movedX = slide(player, 0, (ahead * east - aside * south) / 100);
    const bool movedZ = slide(player, 2, (ahead * south + aside * east) / 100);
    /* Walking into a block jumps onto it. */
    if ((jumps || !movedX || !movedZ) && (player->isStanding || around & TERRANE_BLOCK_WATER))
        player->rise = player->isStanding ? 8.5 : 5;
    player->rise = fmax(player->rise - 0.28, around & TERRANE_BLOCK_WATER ? -2 : -50);
    const bool isStopped = !slide(player, 1, player->rise / 100);
    player->isStanding = isStopped && player->rise < 0;
    if (player->isStanding)
        player->feet[1] = floor(player->feet[1]);
    if (isStopped)
        player->rise = 0;
    return true;
}

static void draw(GLFWwindow* window, const Player* player)
{
    static const GLfloat sky[4] = {0.62f, 0.76f, 0.92f, 1};
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(sky[0], sky[1], sky[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glFogfv(GL_FOG_COLOR, sky);
    glFogf(GL_FOG_DENSITY, 2.0f / FAR_DISTANCE);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.12 * width / fmax(height, 1), 0.12 * width / fmax(height, 1), -0.12, 0.12, 0.17, 2.0 * FAR_DISTANCE);
    glMatrixMode(GL_MODELVIEW);
    for (GLuint pass = 0; pass < 2; ++pass)
        for (const Square* square = squares; square < squares + squareCount; ++square) {
            glLoadIdentity();
            glRotated(-player->pitch, 1, 0, 0);
            glRotated(player->yaw, 0, 1, 0);
            /* Subtracting in doubles keeps the picture steady far from the origin. */
            glTranslated(square->origin[0] - player->feet[0], square->origin[1] - player->feet[1] - 1.6,
                         square->origin[2] - player->feet[2]);
            glCallList(square->lists + pass);
        }
    glfwSwapBuffers(window);
}

static int axisOf(GLFWwindow* window, int positive, int negative)
{
    return glfwGetKey(window, positive) - glfwGetKey(window, negative);
}

static void look(GLFWwindow* window, Player* player, double seconds)
{
    static double last[2];
    double now[2];
    glfwGetCursorPos(window, &now[0], &now[1]);
    const double drag = 0.2 * glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT);
    player->yaw += drag * (now[0] - last[0]) + 120 * seconds * axisOf(window, GLFW_KEY_RIGHT, GLFW_KEY_LEFT);
    player->pitch += drag * (last[1] - now[1]) + 120 * seconds * axisOf(window, GLFW_KEY_UP, GLFW_KEY_DOWN);
    player->pitch = fmin(fmax(player->pitch, -89), 89);
    last[0] = now[0];
    last[1] = now[1];
}

/* `walkSteps` is negative if a person plays. */
static void play(GLFWwindow* window, Player* player, long walkSteps)
{
    double simulated = glfwGetTime();
    while (walkSteps != 0 && !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        const TerraneViewer viewer = {sizeof(viewer), player->feet[0], player->feet[2], BLOCK_DISTANCE, FAR_DISTANCE};
        terrane_stream_set_viewer(stream, 0, &viewer);
        const double now = glfwGetTime();
        for (TerraneUpdate* update = NULL; glfwGetTime() < now + 0.008 && (update = terrane_stream_next(stream));) {
            applyUpdate(update);
            terrane_free_update(update);
        }
        for (TerraneEvent event = {.size = sizeof(event)}; terrane_poll(world, &event);)
            if (event.kind == TERRANE_EVENT_WARNING)
                fprintf(stderr, "walk: warning: %s\n", event.message);

        simulated = fmax(simulated, now - 0.5);
        look(window, player, now - simulated);
        const double speed = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) ? 12 : 5;
        while (simulated < now && walkSteps != 0) {
            simulated += 0.01;
            walkSteps -= step(player, speed * (walkSteps > 0 ? 1 : axisOf(window, GLFW_KEY_W, GLFW_KEY_S)),
                              speed * axisOf(window, GLFW_KEY_D, GLFW_KEY_A), glfwGetKey(window, GLFW_KEY_SPACE));
        }
        draw(window, player);
        glfwPollEvents();
    }
}

int main(int argumentCount, char** arguments)
{
    if (argumentCount < 2 || argumentCount > 3) {
        fputs("usage: walk WORLD [SECONDS]\n", stderr);
        return 2;
    }
    const TerraneOptions options = {.size = sizeof(options), .flags = TERRANE_OPEN_FOLLOW};
    TerranePlace spawn;
    if (terrane_open(arguments[1], &options, &world) || terrane_find_spawn(world, &spawn, NULL) ||
        terrane_stream_open(world, NULL, &stream)) {
        fprintf(stderr, "walk: %s\n", terrane_error_message());
        terrane_close(world);
        return 1;
    }
    GLFWwindow* window = glfwInit() ? glfwCreateWindow(960, 540, "Walk", NULL, NULL) : NULL;
    if (window) {
        glfwMakeContextCurrent(window);
        glfwSwapInterval(1);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glEnable(GL_BLEND);
        glEnable(GL_FOG);
        Player player = {.feet = {spawn.x + 0.5, spawn.y, spawn.z + 0.5}, .yaw = spawn.yaw};
        play(window, &player, argumentCount == 3 ? lround(100 * strtod(arguments[2], NULL)) : -1);
        printf("%.2f %.2f %.2f\n", player.feet[0], player.feet[1], player.feet[2]);
    } else {
        fputs("walk: there is no display with OpenGL\n", stderr);
    }
    terrane_stream_close(stream);
    terrane_close(world);
    glfwTerminate();
    return window ? 0 : 1;
}
