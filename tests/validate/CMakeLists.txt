surefold_test(pass_fixture)
