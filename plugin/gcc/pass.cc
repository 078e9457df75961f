#include "gcc/pass.h"

#include "gcc/options.h"

#include "context.h"
#include "timevar.h"

namespace ra2ise {
namespace {

template <class Base> class Pass : public Base {
public:
  explicit Pass(const PassSpec &spec)
      : Base({spec.type, spec.name, OPTGROUP_OTHER, TV_PLUGIN_RUN, 0, 0, 0, 0,
              spec.todo_flags_finish},
             g),
        m_run(spec.run), m_always(spec.always) {}

  bool gate(function *) override { return m_always || plugin_enabled(); }

  unsigned execute(function *) override {
    // -ftime-report lists each pass under "Client items".
    if (g_timer)
      g_timer->push_client_item(this->name);
    m_run();
    if (g_timer)
      g_timer->pop_client_item();
    return 0;
  }

private:
  void (*m_run)();
  bool m_always;
};

} // namespace

void add_pass(const PassSpec &spec) {
  opt_pass *pass = nullptr;
  if (spec.type == RTL_PASS)
    pass = new Pass<rtl_opt_pass>(spec);
  else
    pass = new Pass<gimple_opt_pass>(spec);
  register_pass_info info = {pass, spec.reference, 1, spec.position};
  register_callback("ra2ise", PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace ra2ise
