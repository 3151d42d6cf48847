; ModuleID = 'shapes.c'
source_filename = "shapes.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [5 x i8] c"span\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [9 x i8] c"measured\00", align 1, !dbg !7

; Function Attrs: nounwind uwtable
define dso_local i32 @span(ptr nocapture noundef readonly %0) local_unnamed_addr #0 !dbg !22 {
    #dbg_value(ptr %0, !33, !DIExpression(), !35)
  tail call void @say(ptr noundef nonnull @.str) #3, !dbg !36
  %2 = load i32, ptr %0, align 4, !dbg !37, !tbaa !38
  %3 = mul nsw i32 %2, 5, !dbg !43
    #dbg_value(i32 %3, !34, !DIExpression(), !35)
  tail call void @say(ptr noundef nonnull @.str.1) #3, !dbg !44
  ret i32 %3, !dbg !45
}

declare !dbg !46 void @say(ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: read) uwtable
define dso_local i32 @left(ptr nocapture noundef readonly %0) local_unnamed_addr #2 !dbg !51 {
    #dbg_value(ptr %0, !53, !DIExpression(), !54)
  %2 = load i32, ptr %0, align 4, !dbg !55, !tbaa !38
  ret i32 %2, !dbg !56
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
!2 = !DIFile(filename: "shapes.c", directory: "/src", checksumkind: CSK_MD5, checksum: "16c96930ac7c9d5aad2fe80c1cff3544")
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
!22 = distinct !DISubprogram(name: "span", scope: !2, file: !2, line: 5, type: !23, scopeLine: 5, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !12, retainedNodes: !32)
!23 = !DISubroutineType(types: !24)
!24 = !{!25, !26}
!25 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "point", file: !2, line: 1, size: 64, elements: !28)
!28 = !{!29, !30}
!29 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !27, file: !2, line: 1, baseType: !25, size: 32)
!30 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !27, file: !2, line: 1, baseType: !31, size: 32, offset: 32)
!31 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!32 = !{!33, !34}
!33 = !DILocalVariable(name: "p", arg: 1, scope: !22, file: !2, line: 5, type: !26)
!34 = !DILocalVariable(name: "width", scope: !22, file: !2, line: 7, type: !25)
!35 = !DILocation(line: 0, scope: !22)
!36 = !DILocation(line: 6, column: 3, scope: !22)
!37 = !DILocation(line: 7, column: 18, scope: !22)
!38 = !{!39, !40, i64 0}
!39 = !{!"point", !40, i64 0, !40, i64 4}
!40 = !{!"int", !41, i64 0}
!41 = !{!"omnipotent char", !42, i64 0}
!42 = !{!"Simple C/C++ TBAA"}
!43 = !DILocation(line: 7, column: 20, scope: !22)
!44 = !DILocation(line: 8, column: 3, scope: !22)
!45 = !DILocation(line: 9, column: 3, scope: !22)
!46 = !DISubprogram(name: "say", scope: !2, file: !2, line: 3, type: !47, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!47 = !DISubroutineType(types: !48)
!48 = !{null, !49}
!49 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !50, size: 64)
!50 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!51 = distinct !DISubprogram(name: "left", scope: !2, file: !2, line: 12, type: !23, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !12, retainedNodes: !52)
!52 = !{!53}
!53 = !DILocalVariable(name: "p", arg: 1, scope: !51, file: !2, line: 12, type: !26)
!54 = !DILocation(line: 0, scope: !51)
!55 = !DILocation(line: 12, column: 39, scope: !51)
!56 = !DILocation(line: 12, column: 29, scope: !51)
