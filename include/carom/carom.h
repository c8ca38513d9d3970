// Carom's C interface, for C99 and later. carom/c/base.h gives the conventions that every call follows.
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include "carom/c/base.h"
#include "carom/c/collide.h"
#include "carom/c/crowd.h"
#include "carom/c/destruction.h"
#include "carom/c/frames.h"
#include "carom/c/io.h"
#include "carom/c/maps.h"
#include "carom/c/motion.h"
#include "carom/c/mover.h"
#include "carom/c/netplay.h"
#include "carom/c/query.h"
#include "carom/c/shapes.h"
#include "carom/c/shapes3.h"
#include "carom/c/terrain.h"
#include "carom/c/vectors.h"
#include "carom/c/visibility.h"
#include "carom/c/world.h"
#include "carom/c/world3.h"

#endif
