// Sources, headers and options as people save and type them all mean the same. It runs in an empty folder.
#include <sys/stat.h>
#include <unistd.h>

#include "client.h"

#define MARK "\xEF\xBB\xBF"
#define KERNEL "kernel void run(global int *p) { *p = VALUE; }"
#define SOURCE(text) text, sizeof text - 1

static void expect_42(const char *source, size_t length, const char *options) {
  int value = 0;
  cl_program program = MADE(clCreateProgramWithSource(context, 1, &source, &length, &error));
  clBuildProgram(program, 0, NULL, options, NULL, NULL);
  fputs(build_log(program), stderr);
  cl_kernel kernel = MADE(clCreateKernel(program, "run", &error));
  cl_mem buffer = pass_buffer(kernel, 0, &value, sizeof value);
  launch(kernel, 1, 1);
  read_buffer(buffer, &value, sizeof value);
  EXPECT(42, value);
}

static void include_from(const char *folder, const char *options) {
  char path[256];
  snprintf(path, sizeof path, "%s/größe.h", folder);
  OK(mkdir(folder, 0700));
  FILE *header = fopen(path, "w");
  fputs(MARK "// M\xFCller\r\n#define VALUE \\\r\n  42\r\n", header);
  OK(fclose(header));
  expect_42(SOURCE("#include <größe.h>\r\n" KERNEL), options);
}

int main(void) {
  open_queue(0);
  expect_42(SOURCE(MARK "#define VALUE \\\r\n  42 // größe\r\n" KERNEL "\r\n"), NULL);
  expect_42(SOURCE("// M\xFCller, in Latin-1\renum { LINE = __LINE__ };\r#define VALUE (40 + LINE)\r" KERNEL), NULL);
  expect_42(SOURCE("constant int größe = 42;\n#define VALUE größe\n" KERNEL), NULL);
  expect_42(SOURCE("#define VALUE (sizeof \"é€\" + 36)\n" KERNEL), NULL);
  // A length from sizeof, or from a file's buffer, counts the terminator.
  expect_42(SOURCE(KERNEL "\0"), "-DVALUE=42 -Werror");
  // Options that were read from a file.
  expect_42(SOURCE(KERNEL), MARK "-DVALUE=42\r\n-cl-mad-enable\r\n");
  expect_42(SOURCE(KERNEL), "-D 'VALUE=(sizeof \"$(touch made) `touch made`; >made\" + 8)'");

  include_from("my headers", "-I \"my headers\"");
  include_from("Zoë's $(touch made) \"new\"", "-IZoë\\'s\\ $(touch\\ made)\\ \\\"new\\\"");
  include_from("@list", "-I @list");
  EXPECT(-1, access("made", F_OK));
}
