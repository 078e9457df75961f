/* The attribute names what it takes.  */

__attribute__ ((ra2ise (4))) int f (void); /* { dg-error "an effort from 0 to 3" } */
__attribute__ ((ra2ise ("on"))) int g (void); /* { dg-error "an effort from 0 to 3" } */
__attribute__ ((ra2ise (1))) int x; /* { dg-error "applies to a function" } */
