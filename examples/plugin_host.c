/* The plug-ins that plugin_host.xi runs. Each scores a word, and all but the first have a bug. */
#include <string.h>

static long count_letters(const char *word) { return (long)strlen(word); }

static long find_the_e(const char *word) { return *(const volatile char *)strchr(word, 'e'); }

static long share_out(const char *word) { return 60 / (long)strspn(word, "aeiou"); }

static long count_down(long from) {
  volatile long remaining = from;
  return remaining == 0 ? 0 : count_down(remaining - 2) + remaining;
}

static long count_pairs(const char *word) { return count_down((long)strlen(word)); }

static const struct {
  const char *name;
  long (*score)(const char *word);
} plugins[] = {
    {"letters", count_letters},
    {"find", find_the_e},
    {"share", share_out},
    {"pairs", count_pairs},
};

int plugin_count(void) { return sizeof plugins / sizeof *plugins; }

const char *plugin_name(int index) { return plugins[index].name; }

long long plugin_score(int index, const char *word) { return plugins[index].score(word); }
