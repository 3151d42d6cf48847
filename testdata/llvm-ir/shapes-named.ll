; ModuleID = 'shapes.c'
source_filename = "shapes.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [5 x i8] c"span\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [9 x i8] c"measured\00", align 1, !dbg !7

; Function Attrs: nounwind uwtable
define dso_local i32 @span(ptr nocapture noundef readonly %p) local_unnamed_addr #0 !dbg !22 {
entry:
    #dbg_value(ptr %p, !32, !DIExpression(), !34)
  tail call void @say(ptr noundef nonnull @.str) #3, !dbg !35
  %0 = load i32, ptr %p, align 4, !dbg !36, !tbaa !37
  %mul = mul nsw i32 %0, 3, !dbg !42
    #dbg_value(i32 %mul, !33, !DIExpression(), !34)
  tail call void @say(ptr noundef nonnull @.str.1) #3, !dbg !43
  ret i32 %mul, !dbg !44
}

declare !dbg !45 void @say(ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define dso_local i32 @left(ptr nocapture noundef readonly %p) local_unnamed_addr #2 !dbg !50 {
entry:
    #dbg_value(ptr %p, !52, !DIExpression(), !53)
  %0 = load i32, ptr %p, align 4, !dbg !54, !tbaa !37
  ret i32 %0, !dbg !55
}

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!12}
!llvm.module.flags = !{!14, !15, !16, !17, !18, !19, !20}
!llvm.ident = !{!21}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 6, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "shapes.c", directory: "/elsewhere", checksumkind: CSK_MD5, checksum: "16c96930ac7c9d5aad2fe80c1cff3544")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 40, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 5)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 8, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 72, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 9)
!12 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !13, splitDebugInlining: false, nameTableKind: None)
!13 = !{!0, !7}
!14 = !{i32 7, !"Dwarf Version", i32 5}
!15 = !{i32 2, !"Debug Info Version", i32 3}
!16 = !{i32 1, !"wchar_size", i32 4}
!17 = !{i32 8, !"PIC Level", i32 2}
!18 = !{i32 7, !"PIE Level", i32 2}
!19 = !{i32 7, !"uwtable", i32 2}
!20 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!21 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!22 = distinct !DISubprogram(name: "span", scope: !2, file: !2, line: 5, type: !23, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !12, retainedNodes: !31)
!23 = !DISubroutineType(types: !24)
!24 = !{!25, !26}
!25 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !2, line: 1, size: 64, elements: !28)
!28 = !{!29, !30}
!29 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !27, file: !2, line: 1, baseType: !25, size: 32)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !27, file: !2, line: 1, baseType: !25, size: 32, offset: 32)
!31 = !{!32, !33}
!32 = !DILocalVariable(name: "p", arg: 1, scope: !22, file: !2, line: 5, type: !26)
!33 = !DILocalVariable(name: "width", scope: !22, file: !2, line: 7, type: !25)
!34 = !DILocation(line: 0, scope: !22)
!35 = !DILocation(line: 6, column: 3, scope: !22)
!36 = !DILocation(line: 7, column: 18, scope: !22)
!37 = !{!38, !39, i64 0}
!38 = !{!"point", !39, i64 0, !39, i64 4}
!39 = !{!"int", !40, i64 0}
!40 = !{!"omnipotent char", !41, i64 0}
!41 = !{!"Simple C/C++ TBAA"}
!42 = !DILocation(line: 7, column: 20, scope: !22)
!43 = !DILocation(line: 8, column: 3, scope: !22)
!44 = !DILocation(line: 9, column: 3, scope: !22)
!45 = !DISubprogram(name: "say", scope: !2, file: !2, line: 3, type: !46, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!46 = !DISubroutineType(types: !47)
!47 = !{null, !48}
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !49, size: 64)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!50 = distinct !DISubprogram(name: "left", scope: !2, file: !2, line: 12, type: !23, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !12, retainedNodes: !51)
!51 = !{!52}
!52 = !DILocalVariable(name: "p", arg: 1, scope: !50, file: !2, line: 12, type: !26)
!53 = !DILocation(line: 0, scope: !50)
!54 = !DILocation(line: 12, column: 39, scope: !50)
!55 = !DILocation(line: 12, column: 29, scope: !50)
