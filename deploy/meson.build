# What `meson install` puts beside the program. It writes nothing in /etc, so installing again never
# undoes the operator's settings: tmpfiles.conf copies etape.conf there if it is missing.
paths = {'bindir': get_option('prefix') / get_option('bindir'), 'share': share}

configure_file(input: 'systemd/etape.service.in', output: 'etape.service',
  configuration: paths, install_dir: get_option('unitdir'))
configure_file(input: 'systemd/tmpfiles.conf.in', output: 'etape.conf',
  configuration: paths, install_dir: 'lib/tmpfiles.d')
install_data('systemd/sysusers.conf', rename: 'etape.conf', install_dir: 'lib/sysusers.d')

install_data('etape.conf', 'nginx.conf', install_dir: share)
install_subdir('postfix', install_dir: share)
install_data('completion.bash', rename: 'etape',
  install_dir: get_option('datadir') / 'bash-completion/completions')

foreach page, section : {'etape.1': 'man1', 'etape.conf.5': 'man5'}
  custom_target(page,
    input: 'man' / page + '.in',
    output: page,
    command: [files('man/fill.py'), etape, '@INPUT@', share],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / section)
endforeach
