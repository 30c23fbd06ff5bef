/* The part of gettext that GLib calls. Every text is its own translation. */
#pragma once

#define LC_MESSAGES 1729 /* Windows has none, and gettext gives it this number. */
#define GIVES_BACK(argument) __attribute__((format_arg(argument)))

char* gettext(const char* text) GIVES_BACK(1);
char* dgettext(const char* domain, const char* text) GIVES_BACK(2);
char* dcgettext(const char* domain, const char* text, int category) GIVES_BACK(2);
char* ngettext(const char* one, const char* many, unsigned long count) GIVES_BACK(1) GIVES_BACK(2);
char* dngettext(const char* domain, const char* one, const char* many, unsigned long count)
    GIVES_BACK(2) GIVES_BACK(3);
char* textdomain(const char* domain);
char* bindtextdomain(const char* domain, const char* folder);
char* bind_textdomain_codeset(const char* domain, const char* codeset);
