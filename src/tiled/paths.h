/* Finding the files that editors save, and those that they name. Each path is for lt_free. */
#ifndef LATIDO_TILED_PATHS_H
#define LATIDO_TILED_PATHS_H

#include <latido/base.h>

bool lti_path_exists(const char *path);

/* A path as a file writes it, made into one to open. */
char *lti_path_join(const char *from_file, const char *written);

/* The path from the executable's folder, if the file is only there. Otherwise NULL. */
char *lti_path_beside_game(const char *path);

/* For the calls of <latido/assets.h>, which start a relative path at the executable's folder. */
char *lti_path_absolute(const char *path);

/* What follows the last separator; a part of the path itself. */
const char *lti_path_name(const char *path);

#endif
