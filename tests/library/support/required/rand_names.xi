// What existing programs call in `xiom.rand`, with the types that they expect.
use xiom.rand;
use xiom.rand.Rng as rand_Rng;

fn has_std_rng_state_field(a: StdRng) { let _: Int = a.state; }
fn has_std_rng_new() { let _: StdRng = StdRng.new(); }
fn has_std_rng_from_seed(a: Int) { let _: StdRng = StdRng.from_seed(a); }
fn has_random() { let _: Float64 = rand.random(); }
fn has_random_float(a: Float64, b: Float64) { let _: Float64 = rand.random_float(a, b); }
fn has_sample_uniform(a: Float64, b: Float64) { let _: Float64 = rand.sample_uniform(a, b); }
fn has_random_int(a: Int, b: Int) { let _: Int = rand.random_int(a, b); }
fn has_random_bool() { let _: Bool = rand.random_bool(); }
fn has_random_bytes(a: Int) { let _: Vec[UInt8] = rand.random_bytes(a); }
fn has_sample_normal(a: Float64, b: Float64) { let _: Float64 = rand.sample_normal(a, b); }
fn has_sample_exponential(a: Float64) { let _: Float64 = rand.sample_exponential(a); }
fn has_sample_gamma(a: Float64, b: Float64) { let _: Float64 = rand.sample_gamma(a, b); }
fn has_sample_beta(a: Float64, b: Float64) { let _: Float64 = rand.sample_beta(a, b); }
fn has_sample_bernoulli(a: Float64) { let _: Bool = rand.sample_bernoulli(a); }
fn has_sample_binomial(a: Int, b: Float64) { let _: Int = rand.sample_binomial(a, b); }
fn has_sample_poisson(a: Float64) { let _: Int = rand.sample_poisson(a); }
fn has_shuffle(a: &mut Vec[Int]) { rand.shuffle(a); }
fn has_pick(a: &Vec[Int]) { let _: Option[&Int] = rand.pick(a); }
fn has_weighted_pick(a: &Vec[Int], b: &Vec[Float64]) { let _: Option[&Int] = rand.weighted_pick(a, b); }
fn has_uuid_v4() { let _: Str = rand.uuid_v4(); }
fn has_uuid_v7() { let _: Str = rand.uuid_v7(); }
fn has_seed_from_entropy() { rand.seed_from_entropy(); }
fn has_seed_from_time() { rand.seed_from_time(); }
fn has_seed_from_value(a: Int) { rand.seed_from_value(a); }
fn has_state() { let _: Int = rand.state(); }
fn has_set_state(a: Int) { rand.set_state(a); }
fn has_random_fraction() { let _: Float64 = rand.random_fraction(); }
fn has_gaussian_box_muller(a: Float64, b: Float64) { let _: Float64 = rand.gaussian_box_muller(a, b); }
fn has_random_bytes_crypto(a: Int) { let _: Vec[UInt8] = rand.random_bytes_crypto(a); }
fn has_random_choice(a: &Vec[Int]) { let _: Option[&Int] = rand.random_choice(a); }
fn has_random_shuffle(a: &mut Vec[Int]) { rand.random_shuffle(a); }
fn has_xorshift64_state_field(a: Xorshift64) { let _: Int = a.state; }
fn has_xorshift64_new(a: Int) { let _: Xorshift64 = Xorshift64.new(a); }
fn has_xorshift64_next_int(a: Xorshift64) { let _: Int = a.next_int(); }
fn has_pick_n(a: &Vec[Int], b: Int) { let _: Int = rand.pick_n(a, b)[0]; }
