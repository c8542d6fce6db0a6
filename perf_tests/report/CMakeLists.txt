# The report script and the Slurm template need no building.
if(SCANSION_INSTALL)
  set(data_dir ${CMAKE_INSTALL_DATADIR}/scansion)
  install(DIRECTORY scansion_perf_report DESTINATION ${data_dir} PATTERN __pycache__ EXCLUDE)
  install(PROGRAMS scansion-perf-report ../scansion-perf.slurm DESTINATION ${data_dir})
  # Python finds the package beside the launcher. The link is relative, so that the prefix can move.
  file(RELATIVE_PATH launcher
    "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/scansion/scansion-perf-report")
  file(CREATE_LINK ${launcher} ${CMAKE_CURRENT_BINARY_DIR}/scansion-perf-report SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/scansion-perf-report TYPE BIN)
endif()
