/* Evaluates JavaScript in Duktape.  */
#include "workload.h"

#include "duktape.h"

static const struct {
  const char *script, *result;
} cases[] = {
    {"function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); } fib(18)", "2584"},
    {"var p = []; next: for (var n = 2; n < 2000; n++) {"
     "  for (var i = 0; i < p.length; i++) if (n % p[i] == 0) continue next;"
     "  p.push(n); } p.length",
     "303"},
    {"p.slice(0, 8).map(function (x) { return x * 7 % 10; }).sort().reverse().join('')",
     "99754311"},
    {"JSON.stringify(JSON.parse('{\"a\":[1,2.5,{\"b\":null}],\"c\":\"\\\\n\"}'))",
     "{\"a\":[1,2.5,{\"b\":null}],\"c\":\"\\n\"}"},
    {"'one two  three'.replace(/(\\w)(\\w*)\\s*/g, function (m, a, b) {"
     "  return a.toUpperCase() + b; })",
     "OneTwoThree"},
    {"try { try { null.x; } finally { n = 1; } } catch (e) { e.name + n; }", "TypeError1"},
    {"new Date(Date.UTC(2001, 1, 3, 4, 5, 6)).toISOString()", "2001-02-03T04:05:06.000Z"},
    {"(255).toString(2) + (1.5).toFixed(2) + parseInt('zz', 36) + (-9 >>> 28) + 1e21",
     "111111111.501295151e+21"},
    {"var v = new DataView(new ArrayBuffer(8)); v.setUint32(1, 0x01020304); v.getInt16(2)", "515"},
    {"Duktape.enc('base64', 'hello') + Duktape.enc('hex', CBOR.encode([1, 'a'])) +"
     "  encodeURIComponent('a b\\u20ac')",
     "aGVsbG8=82016161a%20b%E2%82%AC"},
    {"var o = { get x() { return 3; } }; for (i = 0; i < 500; i++) o['k' + i] = { o: o };"
     "for (i = 0; i < 400; i++) delete o['k' + i]; Duktape.gc(); Object.keys(o).length + o.x",
     "104"},
    {"var t = new Duktape.Thread(function (x) { for (;;) x += Duktape.Thread.yield(x); });"
     "Duktape.Thread.resume(t, 1); Duktape.Thread.resume(t, 2)",
     "3"},
    {"new Proxy({}, { get: function (o, k) { switch (k) { case 'a': return 1; default: return k; }"
     "} }).b + Math.max.bind(null, 4)(2, 9) + eval('typeof fib')",
     "b9function"},
};

int main(void) {
  duk_context *context = duk_create_heap_default();
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    duk_peval_string(context, cases[i].script);
    const char *result = duk_safe_to_string(context, -1);
    puts(result);
    CHECK(strcmp(result, cases[i].result) == 0);
    duk_pop(context);
  }
  duk_destroy_heap(context);
  return 0;
}
